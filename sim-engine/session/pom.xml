<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>sim-engine</artifactId>
  <description>Sessions, scenarios, questions and the Java API</description>

  <dependencies>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>sim-topologies</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>simulator</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
