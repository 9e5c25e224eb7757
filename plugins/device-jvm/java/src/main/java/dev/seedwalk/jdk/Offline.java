package dev.seedwalk.jdk;

import java.net.UnknownHostException;

/** Answers name look-ups as a phone in airplane mode does. The sandbox is what enforces it. */
public final class Offline {
  private static final boolean SANDBOXED = System.getProperty("seedwalk.visible") != null;

  private Offline() {}

  /** Hook: a name is about to go to the system's resolver. */
  public static void resolve(String host) throws UnknownHostException {
    if (SANDBOXED) {
      // For "localhost" the JDK catches this and answers with the loopback address.
      throw new UnknownHostException(
          "Unable to resolve host \"" + host + "\": No address associated with hostname");
    }
  }
}
