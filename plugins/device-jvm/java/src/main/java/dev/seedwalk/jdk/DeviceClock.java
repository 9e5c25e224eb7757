package dev.seedwalk.jdk;

/**
 * The device's virtual time. It stands still unless the host advances it, but for a small creep at
 * every reading, without which a loop that waits for the clock would never end and two timestamps
 * used as keys would collide. Threads outside the {@link Scheduler} see real time.
 */
public final class DeviceClock {
  public static final long NANOS_PER_MILLI = 1_000_000;

  private static final long CREEP_NANOS = 100;
  private static final long BOOT_UPTIME = 3_600_000 * NANOS_PER_MILLI;

  /** 2025-06-11 10:00 UTC: a weekday morning, far from any change of day or offset. */
  private static final long INSTALL_TIME = 1_749_636_000_000L;

  private static volatile long uptime = BOOT_UPTIME;
  private static volatile long wallOffset = INSTALL_TIME - BOOT_UPTIME / NANOS_PER_MILLI;

  private static volatile long lastDate;
  private static volatile long slept;

  /** The clocks at one moment, in milliseconds. {@code date} is the latest that was given out. */
  public record Reading(long uptime, long wall, long date, long slept) {}

  private DeviceClock() {}

  public static Reading read() {
    return new Reading(uptimeMillis(), wallMillis(), lastDate, slept);
  }

  /** Sets all but uptime as they were. */
  public static void goBackTo(Reading then) {
    setWallMillis(then.wall);
    lastDate = then.date;
    slept = then.slept;
  }

  /** Replaces {@link System#nanoTime}. */
  public static long nanoTime() {
    return Scheduler.current() == null ? System.nanoTime() : readUptime();
  }

  /** Replaces {@link System#currentTimeMillis}. */
  public static long currentTimeMillis() {
    if (Scheduler.current() == null) {
      return System.currentTimeMillis();
    }
    lastDate = Math.max(lastDate + 1, wallMillis());
    return lastDate;
  }

  /** Nanoseconds since boot, as the app reads them: the reading takes a moment. */
  public static long readUptime() {
    uptime = uptime + CREEP_NANOS;
    return uptime;
  }

  /** Nanoseconds since boot, without disturbing the clock. */
  public static long uptimeNanos() {
    return uptime;
  }

  /** Milliseconds since boot, without disturbing the clock. */
  public static long uptimeMillis() {
    return uptime / NANOS_PER_MILLI;
  }

  /** The date, without disturbing the clock. */
  public static long wallMillis() {
    return wallOffset + uptimeMillis();
  }

  /** Sets the date. Uptime never runs backwards, as queued work is ordered by it. */
  public static void setWallMillis(long millis) {
    wallOffset = millis - uptimeMillis();
    lastDate = 0;
  }

  /** Sets the date to that of every fresh install. */
  public static void resetDate() {
    setWallMillis(INSTALL_TIME);
    slept = 0;
  }

  /** Deep sleep, which counts for the date and for the time since boot, but not for uptime. */
  public static void sleep(long millis) {
    wallOffset += millis;
    slept += millis;
  }

  /** How far the time since boot is ahead of uptime. */
  public static long sleptMillis() {
    return slept;
  }

  static void advanceTo(long nanos) {
    uptime = Math.max(uptime, nanos);
  }
}
