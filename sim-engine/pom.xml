<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>sim-engine-modules</artifactId>
  <packaging>pom</packaging>
  <description>The engine's three layers. Each sees only those before it.</description>

  <modules>
    <module>management</module>
    <module>simulator</module>
    <module>session</module>
  </modules>
</project>
