package dev.seedwalk.host.time;

import static dev.seedwalk.jdk.DeviceClock.NANOS_PER_MILLI;
import static dev.seedwalk.jdk.DeviceClock.uptimeMillis;

import dev.seedwalk.jdk.Driver;

/** Lets the app run, and moves the virtual clock, until a user would see a screen at rest. */
public final class Settler {
  /** The screen has settled when its layout has not changed for this long. */
  private static final long QUIET_MILLIS = 600;

  /** A screen that never rests is looked at after this long. */
  private static final long LIMIT_MILLIS = 2_500;

  /** Android's limit for a main thread that does not take input. */
  private static final long HANG_MILLIS = 5_000;

  private static final long FRAME_MILLIS = 16;

  /** Animations go by the clock, so a long one may drop frames, as on a slow phone. */
  private static final long LONGEST_FRAME_MILLIS = 400;

  /** The parts of the device that settling depends on. */
  public interface World {
    /** The app's main thread, or null if it has none that is alive. */
    Thread mainThread();

    /** Does what the system does once the app is idle. Returns false if there was nothing. */
    boolean onIdle();

    /** The uptime in milliseconds of the system's next timer. */
    long nextTimer();

    /** Changes whenever a window has come, gone or been laid out. */
    long layouts();

    /** Changes whenever a window has come or gone. */
    long windowChanges();

    /** The main thread has stopped responding. The process must be ended. */
    void hang();
  }

  private final Driver driver;
  private final World world;
  private long frameGap = FRAME_MILLIS;
  private long nextFrame = Long.MAX_VALUE;
  private long windowChanges;
  private boolean busy;

  public Settler(Driver driver, World world) {
    this.driver = driver;
    this.world = world;
  }

  /** Runs {@code work} on the main thread, and whatever follows from it without time passing. */
  public void onMain(Runnable work) {
    if (world.mainThread() != null) {
      Loopers.runOnMain(work);
      runDueWork();
    }
  }

  /** Returns false if the app was still changing at the limit. */
  public boolean settle() {
    long limit = uptimeMillis() + LIMIT_MILLIS;
    long quietUntil = uptimeMillis() + QUIET_MILLIS;
    long layouts = world.layouts();
    long latest = limit + HANG_MILLIS;
    restartFrames();
    for (long before = uptimeMillis(); runDueWork(); before = uptimeMillis()) {
      long now = uptimeMillis();
      // Time for which the main thread was blocked does not count.
      limit = Math.min(latest, limit + now - before);
      if (layouts != world.layouts()) {
        layouts = world.layouts();
        quietUntil = now + QUIET_MILLIS;
      }
      boolean drawing = Vsync.isRequested();
      if (now >= limit || now >= quietUntil && !drawing) {
        showLastFrame();
        return now >= quietUntil && !busy;
      }
      advance(drawing ? limit : Math.min(limit, quietUntil), true);
    }
    return true;
  }

  /** Lets time pass. Without frames nothing is drawn, which suits the inside of a gesture. */
  public void pass(long millis, boolean frames) {
    long end = uptimeMillis() + millis;
    restartFrames();
    while (runDueWork() && uptimeMillis() < end) {
      advance(end, frames);
    }
  }

  /** How long until any thread or timer is due, in milliseconds. */
  public long untilNextEvent() {
    return nextEvent() - uptimeMillis();
  }

  private void restartFrames() {
    frameGap = FRAME_MILLIS;
    nextFrame = Long.MAX_VALUE;
  }

  /** What is captured must have been laid out. */
  private void showLastFrame() {
    if (Vsync.isRequested()) {
      moveTo(uptimeMillis() + 1);
      Vsync.send();
      runDueWork();
    }
  }

  private void advance(long latest, boolean frames) {
    long now = uptimeMillis();
    if (!Vsync.isRequested() || windowChanges != world.windowChanges()) {
      windowChanges = world.windowChanges();
      restartFrames();
    }
    if (frames && Vsync.isRequested() && nextFrame == Long.MAX_VALUE) {
      nextFrame = now + frameGap;
    }
    long next = Math.min(Math.min(latest, nextFrame), busy ? now + frameGap : nextEvent());
    moveTo(Math.max(next, now + 1));
    if (uptimeMillis() >= nextFrame || busy) {
      frameGap = Math.min(LONGEST_FRAME_MILLIS, frameGap * 2);
    }
    if (uptimeMillis() >= nextFrame) {
      nextFrame = Long.MAX_VALUE;
      Vsync.send();
    }
  }

  /**
   * Runs all that is due, and sits out a main thread that sleeps or waits. Returns false if the
   * process has ended.
   */
  private boolean runDueWork() {
    long giveUp = uptimeMillis() + HANG_MILLIS;
    while (true) {
      busy = !driver.runUntilIdle();
      Thread main = world.mainThread();
      boolean responsive = Loopers.isMainIdle() || busy && !Loopers.hasErrand();
      if (main == null || responsive) {
        if (!world.onIdle()) {
          return world.mainThread() != null;
        }
      } else if (driver.isAbandoned(main) || uptimeMillis() >= giveUp) {
        world.hang();
      } else {
        long next = busy ? uptimeMillis() + LONGEST_FRAME_MILLIS : threadDeadline();
        moveTo(Math.min(giveUp, Math.max(next, uptimeMillis() + 1)));
      }
    }
  }

  private long nextEvent() {
    return Math.min(threadDeadline(), world.nextTimer());
  }

  private long threadDeadline() {
    long nanos = driver.nextDeadline();
    return nanos == Driver.NEVER ? Long.MAX_VALUE : (nanos - 1) / NANOS_PER_MILLI + 1;
  }

  private void moveTo(long millis) {
    driver.advanceTo(millis * NANOS_PER_MILLI);
  }
}
