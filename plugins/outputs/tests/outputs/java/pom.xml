<?xml version="1.0" encoding="UTF-8"?>
<!-- The real consumers of the exports. The tests only ask Maven for this class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.seedwalk</groupId>
  <artifactId>output-consumers</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>dev.mobile</groupId>
      <artifactId>maestro-orchestra</artifactId>
      <version>2.10.0</version>
      <exclusions>
        <!-- Maestro asks for it as a jar, but it is only a POM. -->
        <exclusion><groupId>org.graalvm.js</groupId><artifactId>js</artifactId></exclusion>
        <exclusion><groupId>org.seleniumhq.selenium</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>io.grpc</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>dev.mobile</groupId><artifactId>maestro-ios</artifactId></exclusion>
        <exclusion><groupId>dev.mobile</groupId><artifactId>maestro-ios-driver</artifactId></exclusion>
        <exclusion><groupId>dev.mobile</groupId><artifactId>maestro-web</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.surefire</groupId>
      <artifactId>surefire-report-parser</artifactId>
      <version>3.5.2</version>
    </dependency>
    <dependency>
      <groupId>de.femtopedia.dex2jar</groupId>
      <artifactId>dex-translator</artifactId>
      <version>2.4.38</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>15-robolectric-14663667-2</version>
    </dependency>
  </dependencies>
</project>
