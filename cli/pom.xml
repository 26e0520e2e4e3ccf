<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nljdbc</groupId>
    <artifactId>nl-jdbc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nl-jdbc-cli</artifactId>
  <description>The nl command</description>

  <dependencies>
    <dependency>
      <groupId>io.nljdbc</groupId>
      <artifactId>nl-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.nljdbc</groupId>
      <artifactId>nl-jdbc-test-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
