package dev.seedwalk.jdk;

/** Feeds {@code java.time}, which asks the JVM for the time in a way of its own. */
public final class JdkTime {
  private JdkTime() {}

  /** Hook: nanoseconds on the wall clock since the given second of the epoch. */
  public static long nanosSince(long epochSecond) {
    return (DeviceClock.currentTimeMillis() - epochSecond * 1000) * 1_000_000;
  }
}
