package dev.seedwalk.host.loader;

import java.util.Arrays;

/** Which of the app's own methods have run in this JVM. */
public final class Coverage {
  private static boolean[] seen;
  private static int[] order;
  private static int count;
  private static int reported;

  private Coverage() {}

  static synchronized void expect(int methods) {
    seen = new boolean[methods];
    order = new int[methods];
  }

  /** Called on entry to each method; short enough to be inlined. */
  public static void hit(int method) {
    if (!seen[method]) {
      first(method);
    }
  }

  private static synchronized void first(int method) {
    if (!seen[method]) {
      seen[method] = true;
      order[count++] = method;
    }
  }

  static boolean hasRun(int method) {
    return seen[method];
  }

  static synchronized int[] drain() {
    int[] fresh = Arrays.copyOfRange(order, reported, count);
    reported = count;
    return fresh;
  }
}
