package dev.seedwalk.host.loader;

import java.util.List;

/** Which of this JVM's classes stand for those that a phone gives every app. */
final class BootClassPath {
  private static final List<String> OFFERED =
      List.of(
          "android.",
          "com.android.",
          "com.google.android.collect.",
          "com.google.android.gles_jni.",
          "dalvik.",
          "dev.seedwalk.host.loader.",
          "dev.seedwalk.jdk.",
          "java.",
          "javax.crypto.",
          "javax.microedition.khronos.",
          "javax.net.",
          "javax.security.",
          "javax.sql.",
          "javax.xml.",
          "jdk.internal.",
          "libcore.",
          "org.apache.commons.codec.",
          "org.apache.commons.logging.",
          "org.apache.harmony.",
          "org.apache.http.",
          "org.ccil.cowan.tagsoup.",
          "org.json.",
          "org.w3c.dom.",
          "org.xml.sax.",
          "org.xmlpull.v1.",
          "sun.");

  /** Parts of the JDK that Android lacks, and that libraries probe for to learn where they run. */
  private static final List<String> ABSENT =
      List.of(
          "java.applet.",
          "java.beans.Introspector",
          "java.lang.management.",
          "java.net.http.",
          "java.rmi.");

  private BootClassPath() {}

  static boolean offers(String name) {
    boolean desktop = name.startsWith("java.awt.") && !name.startsWith("java.awt.font.");
    return startsWithAny(name, OFFERED) && !desktop && !startsWithAny(name, ABSENT);
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
