<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.zferry</groupId>
    <artifactId>zferry</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>file-store</artifactId>
  <description>Files by name, on a local disk or in a bucket.</description>

  <dependencies>
    <dependency>
      <groupId>io.zferry</groupId>
      <artifactId>copybook-layout</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
  </dependencies>
</project>
