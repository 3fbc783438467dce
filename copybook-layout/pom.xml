<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.zferry</groupId>
    <artifactId>zferry</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>copybook-layout</artifactId>
  <description>The record layout model, the reading options and the copybook parser.</description>
</project>
