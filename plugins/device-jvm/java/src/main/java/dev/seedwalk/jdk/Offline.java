package dev.seedwalk.jdk;

import dev.seedwalk.jdk.net.Relay;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Fails the look-up of each host that is not granted, as a phone in airplane mode does. The sandbox
 * is what enforces it.
 */
public final class Offline {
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

  /** Sets what runs before each look-up and connection, and may throw to forbid it. */
  public static void beforeLookUp(Runnable policy) {
    check = policy;
  }

  /** The network is about to be used. */
  public static void checkPolicy() {
    if (check != null) {
      check.run();
    }
  }

  /** Hook: a name is about to be looked up. */
  public static void resolve(String host) throws UnknownHostException {
    checkPolicy();
    if (!Relay.isInstalled() || host.equalsIgnoreCase("localhost")) {
      return;
    }
    StackTraceElement[] stack = new Throwable().getStackTrace();
    // This machine's own name is not one that the app asked for, and stays out of reports.
    boolean own = Arrays.stream(stack).anyMatch(f -> f.getMethodName().equals("getLocalHost"));
    if (own || !Relay.grants(host)) {
      for (StackTraceElement frame : stack) {
        REFUSED.add(topLevelClass(frame));
      }
      throw new UnknownHostException(
          "Unable to resolve host \"" + host + "\": No address associated with hostname");
    }
  }
}
