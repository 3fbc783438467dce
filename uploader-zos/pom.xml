<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.zferry</groupId>
    <artifactId>zferry</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>uploader-zos</artifactId>
  <description>The z/OS step: ships raw records, launches the template and waits. It never decodes.</description>

  <properties>
    <!-- Lets the tests set the default charset that z/OS has up to Java 17. -->
    <ebcdic.jvm>-Dfile.encoding=IBM1047 --add-opens=java.base/java.nio.charset=ALL-UNNAMED</ebcdic.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>google-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>masking</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>jzos-shim</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${test.jvm} ${ebcdic.jvm}</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/zferry-uploader.jar</outputFile>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>**/module-info.class</exclude>
                    <exclude>**/*.proto</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Only FF1 and AES, so that the jar stays small and opens quickly. -->
                  <artifact>org.bouncycastle:bcprov-jdk18on</artifact>
                  <includes>
                    <include>org/bouncycastle/LICENSE*</include>
                    <include>org/bouncycastle/crypto/*</include>
                    <include>org/bouncycastle/crypto/constraints/*</include>
                    <include>org/bouncycastle/crypto/engines/AESEngine*</include>
                    <include>org/bouncycastle/crypto/engines/Utils*</include>
                    <include>org/bouncycastle/crypto/fpe/*</include>
                    <include>org/bouncycastle/crypto/params/*</include>
                    <include>org/bouncycastle/crypto/util/RadixConverter*</include>
                    <include>org/bouncycastle/util/*</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.zferry.zos.Uploader</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm} ${ebcdic.jvm}</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
