<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.zferry</groupId>
    <artifactId>zferry</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pipelines</artifactId>
  <description>The Beam pipelines, and the main classes of the Flex Templates.</description>

  <dependencies>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>ibmi-journal</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>copybook-transforms</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-sdks-java-extensions-google-cloud-platform-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-runners-direct-java</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>ibmi-journal</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
