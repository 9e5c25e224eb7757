package dev.seedwalk.host.process;

import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.atomic.AtomicLong;
import org.robolectric.res.android.Registries;

/**
 * Bitmaps and display lists live outside the Java heap, and are freed only when the collector finds
 * their small Java objects. Android's runtime collects when they add up; the JVM must be told to.
 */
public final class Memory {
  private static final long NATIVE_BYTES_PER_COLLECTION = 512L << 20;

  /** The framework gives no size for many objects, and too small a one for display lists. */
  private static final long SMALLEST_OBJECT = 1024;

  private static final AtomicLong NATIVE_BYTES = new AtomicLong();

  private Memory() {}

  /** To be called between steps. */
  public static void collectIfDue() {
    if (NATIVE_BYTES.get() > NATIVE_BYTES_PER_COLLECTION) {
      NATIVE_BYTES.set(0);
      System.gc();
    }
  }

  @Patch("libcore.util.NativeAllocationRegistry")
  static void registerNativeAllocation(long size) {
    NATIVE_BYTES.addAndGet(Math.max(size, SMALLEST_OBJECT));
  }

  /** Robolectric keeps themes in a table, and has no free function for them. */
  @Patch(value = "android.content.res.ResourcesImpl$ThemeImpl", method = "finalize")
  static void freeTheme(MethodHandle real, Object self) throws Throwable {
    real.invoke(self);
    Registries.NATIVE_THEME9_REGISTRY.unregister(Reflect.<Long>get(self, "mTheme"));
  }
}
