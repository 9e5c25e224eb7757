package dev.seedwalk.jdk;

import java.io.File;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * When the device's files last changed, on the device's clock. Real times would differ between
 * runs, and the sandbox ignores requests to set them.
 */
public final class FileTimes {
  private static final Map<String, Long> TIMES = new ConcurrentHashMap<>();

  private FileTimes() {}

  /** Forgets all times, for a fresh install. */
  public static void clear() {
    TIMES.clear();
  }

  static void touch(String real) {
    TIMES.put(real, DeviceClock.currentTimeMillis());
  }

  /** Hook: the result of {@code lastModified}. A file of unknown age dates from this first look. */
  public static long read(long realTime, File file) {
    String real = DevicePaths.toHost(file.getPath());
    if (realTime == 0 || real.equals(file.getPath())) {
      return realTime;
    }
    TIMES.putIfAbsent(real, DeviceClock.currentTimeMillis());
    return TIMES.getOrDefault(real, realTime);
  }

  /** Hook: the result of {@code setLastModified}. */
  public static boolean set(boolean done, File file, long time) {
    if (done) {
      TIMES.put(DevicePaths.toHost(file.getPath()), time);
    }
    return done;
  }

  /** Hook: the result of {@code renameTo}. */
  public static boolean renamed(boolean done, File from, File to) {
    Long time = done ? TIMES.remove(DevicePaths.toHost(from.getPath())) : null;
    if (time != null) {
      TIMES.put(DevicePaths.toHost(to.getPath()), time);
    }
    return done;
  }
}
