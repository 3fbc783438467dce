<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.zferry</groupId>
    <artifactId>zferry</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>benchmarks-uploader</artifactId>
  <description>The processor time of the z/OS jars beside that of a bare HTTPS upload.</description>

  <dependencies>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>benchmarks</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>host-benchmark</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
