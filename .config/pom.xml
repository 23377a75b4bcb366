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
  <artifactId>checkstyle</artifactId>
  <packaging>pom</packaging>
  <description>Checks the sources of every module. Nothing waits for it, so it runs beside the compiler.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <configuration>
          <configLocation>${weft.root}/.config/checkstyle.xml</configLocation>
          <sourceDirectories>
            <sourceDirectory>${weft.root}</sourceDirectory>
          </sourceDirectories>
          <includes>*/src/**/*.java,*/*/src/**/*.java</includes>
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
