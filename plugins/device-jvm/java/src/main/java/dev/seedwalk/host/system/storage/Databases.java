package dev.seedwalk.host.system.storage;

import android.database.sqlite.SQLiteConnection;
import android.database.sqlite.SQLiteException;
import android.util.Log;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.jdk.DevicePaths;
import java.lang.invoke.MethodHandle;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lets SQLite find Android's paths, and closes what a process left open, as the kernel would. */
public final class Databases {
  private static final Set<SQLiteConnection> OPEN = new LinkedHashSet<>();

  private Databases() {}

  /** Closes every connection. What was not committed is lost. */
  public static void closeAll() {
    for (SQLiteConnection connection : List.copyOf(OPEN)) {
      try {
        Reflect.call(connection, "dispose", false);
      } catch (SQLiteException e) {
        // A thread died in the middle of a statement, which SQLite will not close under.
        Log.w("Databases", "a connection stays open", e);
      }
    }
    OPEN.clear();
  }

  @Patch("android.database.sqlite.SQLiteConnection")
  static long nativeOpen(
      MethodHandle real,
      String path,
      int flags,
      String label,
      boolean trace,
      boolean profile,
      int slotSize,
      int slots)
      throws Throwable {
    return (long)
        real.invokeExact(DevicePaths.toHost(path), flags, label, trace, profile, slotSize, slots);
  }

  @Patch("android.database.sqlite.SQLiteConnection")
  static void open(MethodHandle real, SQLiteConnection self) throws Throwable {
    OPEN.add(self);
    real.invoke(self);
  }

  @Patch("android.database.sqlite.SQLiteConnection")
  static void dispose(MethodHandle real, SQLiteConnection self, boolean finalized)
      throws Throwable {
    if (!finalized) {
      OPEN.remove(self);
    }
    real.invoke(self, finalized);
  }

  /** SQLite would bring the JVM down. */
  @Patch("android.database.sqlite.SQLiteConnection")
  static long nativePrepareStatement(MethodHandle real, long connection, String sql)
      throws Throwable {
    if (connection == 0) {
      throw new UnsupportedOperationException("a connection of an earlier process was used");
    }
    return (long) real.invokeExact(connection, sql);
  }

  /** The phone never loses power, so waiting for the disk only costs time. */
  @Patch("android.os.FileUtils")
  static boolean sync() {
    return true;
  }
}
