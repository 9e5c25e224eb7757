package dev.seedwalk.jdk;

import java.net.UnknownHostException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Answers name look-ups as a phone in airplane mode does. The sandbox is what enforces it. */
public final class Offline {
  private static final boolean SANDBOXED = System.getProperty("seedwalk.visible") != null;

  private static volatile Runnable check;

  private static final Set<String> REFUSED = ConcurrentHashMap.newKeySet();

  private Offline() {}

  /** Whether code of this frame's top-level class was refused a look-up since {@link #forget}. */
  public static boolean wasRefused(StackTraceElement frame) {
    return frame != null && REFUSED.contains(topLevelClass(frame));
  }

  public static void forget() {
    REFUSED.clear();
  }

  private static String topLevelClass(StackTraceElement frame) {
    return frame.getClassName().split("\\$")[0];
  }

  /** Sets what runs before each look-up, and may throw to forbid it. */
  public static void beforeLookUp(Runnable policy) {
    check = policy;
  }

  /** Hook: a name is about to be looked up. */
  public static void resolve(String host) throws UnknownHostException {
    if (check != null) {
      check.run();
    }
    if (SANDBOXED && !host.equalsIgnoreCase("localhost")) {
      for (StackTraceElement frame : new Throwable().getStackTrace()) {
        REFUSED.add(topLevelClass(frame));
      }
      throw new UnknownHostException(
          "Unable to resolve host \"" + host + "\": No address associated with hostname");
    }
  }
}
