package dev.seedwalk.jdk;

import java.net.UnknownHostException;

/** Answers name look-ups as a phone in airplane mode does. The sandbox is what enforces it. */
public final class Offline {
  private static final boolean SANDBOXED = System.getProperty("seedwalk.visible") != null;

  private static volatile Runnable check;

  private Offline() {}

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
      throw new UnknownHostException(
          "Unable to resolve host \"" + host + "\": No address associated with hostname");
    }
  }
}
