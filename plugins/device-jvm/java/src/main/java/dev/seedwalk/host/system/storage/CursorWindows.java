package dev.seedwalk.host.system.storage;

import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Gives a cursor's window its whole size at once. The native one starts at 16 KB and grows into a
 * file of the host's temporary folder, which the sandbox refuses. A larger row could then not be
 * read, and a longer result would be queried again midway.
 */
public final class CursorWindows {
  // Where the fields of the native android::CursorWindow lie. Its slots grow down from the end.
  private static final int DATA = 16;
  private static final int SLOTS_START = 32;
  private static final int SLOTS_END = 40;
  private static final int SIZE = 48;
  private static final int INFLATED_SIZE = 52;
  private static final int SLOTS_OFFSET = 60;
  private static final int SLOT_BYTES = 16;

  private static final MethodHandle GET_INT = unsafe("getInt", int.class, long.class);
  private static final MethodHandle GET_LONG = unsafe("getLong", long.class, long.class);
  private static final MethodHandle PUT_INT = unsafe("putInt", void.class, long.class, int.class);
  private static final MethodHandle PUT_LONG =
      unsafe("putLong", void.class, long.class, long.class);
  private static final MethodHandle REALLOCATE =
      unsafe("reallocateMemory", long.class, long.class, long.class);

  private CursorWindows() {}

  @Patch("android.database.CursorWindow")
  static long nativeCreate(MethodHandle real, String name, int size) throws Throwable {
    long window = (long) real.invokeExact(name, size);
    if (window == 0) {
      return window;
    }
    long data = (long) GET_LONG.invokeExact(window + DATA);
    int small = (int) GET_INT.invokeExact(window + SIZE);
    if ((int) GET_INT.invokeExact(window + INFLATED_SIZE) != size
        || (int) GET_INT.invokeExact(window + SLOTS_OFFSET) != small
        || (long) GET_LONG.invokeExact(window + SLOTS_START) != data + small - SLOT_BYTES
        || (long) GET_LONG.invokeExact(window + SLOTS_END) != data + small) {
      throw new UnsupportedOperationException("the native CursorWindow has an unknown layout");
    }
    if (small < size) {
      // Pages that no row reaches are never touched, and so cost nothing.
      data = (long) REALLOCATE.invokeExact(data, (long) size);
      PUT_LONG.invokeExact(window + DATA, data);
      PUT_LONG.invokeExact(window + SLOTS_START, data + size - SLOT_BYTES);
      PUT_LONG.invokeExact(window + SLOTS_END, data + size);
      PUT_INT.invokeExact(window + SIZE, size);
      PUT_INT.invokeExact(window + SLOTS_OFFSET, size);
    }
    return window;
  }

  private static MethodHandle unsafe(String name, Class<?> result, Class<?>... parameters) {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe", true, ClassLoader.getSystemClassLoader());
      Object instance = Reflect.getStatic(type, "theUnsafe");
      return MethodHandles.publicLookup()
          .findVirtual(type, name, MethodType.methodType(result, parameters))
          .bindTo(instance);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
