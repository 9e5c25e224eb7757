package dev.seedwalk.host.time;

import android.os.Looper;
import android.os.MessageQueue;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.jdk.DeviceClock;
import dev.seedwalk.jdk.Scheduler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The native half of {@link MessageQueue} and {@code SystemClock}, on the device's scheduler. */
public final class Loopers {
  private static final String QUEUE = "android.os.MessageQueue";
  private static final String CLOCK = "android.os.SystemClock";

  /** The main looper is the first to be made. */
  private static final long MAIN = 1;

  private static final AtomicLong HANDLES = new AtomicLong();
  private static final Map<Long, Poller> POLLERS = new ConcurrentHashMap<>();

  private static volatile Runnable errand;

  private static final class Poller {
    volatile Thread waiter;
    volatile boolean woken;
  }

  private Loopers() {}

  /** Whether the main thread is waiting for its next message. */
  public static boolean isMainIdle() {
    return POLLERS.get(MAIN).waiter != null;
  }

  /**
   * Has the main thread run {@code work} between two messages, where Android delivers input. It
   * leaves no trace in the queue, and does not make the looper run its idle handlers.
   */
  public static void runOnMain(Runnable work) {
    errand = work;
    Scheduler.unpark(null, Looper.getMainLooper().getThread());
  }

  /** Whether the main thread has yet to begin what {@link #runOnMain} gave it. */
  public static boolean hasErrand() {
    return errand != null;
  }

  /** Forgets the loopers of a process that has ended. */
  public static void reset() {
    errand = null;
    POLLERS.clear();
    POLLERS.put(MAIN, new Poller());
  }

  @Patch(QUEUE)
  static long nativeInit() {
    long handle = HANDLES.incrementAndGet();
    POLLERS.put(handle, new Poller());
    return handle;
  }

  @Patch(QUEUE)
  static void nativeDestroy(long handle) {
    POLLERS.remove(handle);
  }

  @Patch(QUEUE)
  static void nativePollOnce(MessageQueue self, long handle, int timeoutMillis) {
    Scheduler.tick();
    Poller poller = POLLERS.get(handle);
    if (poller == null) {
      return;
    }
    long deadline = (DeviceClock.uptimeMillis() + timeoutMillis) * DeviceClock.NANOS_PER_MILLI;
    // A looper's wait ignores interrupts, but keeps them.
    boolean interrupted = false;
    while (true) {
      if (handle == MAIN && errand != null) {
        Runnable work = errand;
        errand = null;
        work.run();
      }
      long left = deadline - DeviceClock.uptimeNanos();
      if (poller.woken || timeoutMillis >= 0 && left <= 0) {
        break;
      }
      interrupted |= Thread.interrupted();
      poller.waiter = Thread.currentThread();
      Scheduler.park(null, false, timeoutMillis < 0 ? 0 : left);
      poller.waiter = null;
    }
    poller.woken = false;
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Patch(QUEUE)
  static void nativeWake(long handle) {
    Poller poller = POLLERS.get(handle);
    if (poller != null) {
      poller.woken = true;
      Thread waiter = poller.waiter;
      if (waiter != null) {
        Scheduler.unpark(null, waiter);
      }
    }
  }

  @Patch(QUEUE)
  static boolean nativeIsPolling(long handle) {
    Poller poller = POLLERS.get(handle);
    return poller != null && poller.waiter != null;
  }

  @Patch(CLOCK)
  static long uptimeNanos() {
    return DeviceClock.readUptime();
  }

  @Patch(CLOCK)
  static long uptimeMillis() {
    return uptimeNanos() / DeviceClock.NANOS_PER_MILLI;
  }

  @Patch(CLOCK)
  static long elapsedRealtimeNanos() {
    return uptimeNanos() + DeviceClock.sleptMillis() * DeviceClock.NANOS_PER_MILLI;
  }

  @Patch(CLOCK)
  static long elapsedRealtime() {
    return uptimeMillis() + DeviceClock.sleptMillis();
  }

  @Patch(CLOCK)
  static long currentThreadTimeMillis() {
    return uptimeMillis();
  }
}
