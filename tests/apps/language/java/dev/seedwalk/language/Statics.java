package dev.seedwalk.language;

import static dev.seedwalk.language.MainActivity.report;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.URL;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** State that a new process must not inherit, and the order in which classes set it up. */
final class Statics {
  private static final List<String> ORDER = new ArrayList<>();
  private static int count = 10;

  enum Mode {
    ON,
    OFF;

    int uses;
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Marked {
    Mode value() default Mode.OFF;
  }

  static class Parent {
    static {
      ORDER.add("parent");
    }
  }

  static final class Child extends Parent {
    static {
      ORDER.add("child");
    }
  }

  @Marked
  static final class Reflected {
    public static final Object VALUE = new StringBuilder("set");
  }

  static final class Broken {
    static final int VALUE = Integer.parseInt("broken");

    static void use() {
      count += VALUE;
    }
  }

  private Statics() {}

  static void check() {
    report("count", () -> ++count);
    report(
        "enum",
        () ->
            ++Mode.valueOf("ON").uses
                + " "
                + (EnumSet.allOf(Mode.class).iterator().next() == Mode.ON));
    report("annotation", () -> Reflected.class.getAnnotation(Marked.class).value() == Mode.OFF);
    report("reflection", () -> Reflected.class.getField("VALUE").get(null));
    report("order", Statics::order);
    report("broken", () -> Broken.VALUE);
    report("property", () -> System.setProperty("mark", "set"));
    report("factory", Statics::setOnce);
  }

  private static Object order() {
    ORDER.add("before");
    new Child();
    ORDER.add("after");
    return ORDER;
  }

  private static Object setOnce() {
    try {
      URL.setURLStreamHandlerFactory(protocol -> null);
      return "set";
    } catch (Error e) {
      return "taken";
    }
  }
}
