package dev.seedwalk.host.time;

import dev.seedwalk.jdk.Driver;
import dev.seedwalk.jdk.Driver.Diagnosis;
import dev.seedwalk.jdk.net.Relay;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Tells a thread that is working from one that is stuck. It goes by locks and by processor time,
 * not by the wall clock, so that a busy machine does not change the verdict.
 */
public final class ThreadExaminer implements Driver.Examiner {
  private static final long MILLI = 1_000_000;
  private static final long FIRST_LOOK = 20 * MILLI;
  private static final long SLOW_CPU = 5_000 * MILLI;
  private static final long RUNAWAY_CPU = 10_000 * MILLI;

  /** How long a thread may sit in a system call without using the processor. */
  private static final long IDLE_LIMIT = 1_500 * MILLI;

  private final Map<Thread, Watch> watches = new WeakHashMap<>();
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

  private static final class Watch {
    long turn = -1;
    long since;
    long firstCpu = -1;
    long lastCpu;
    long lastProgress;
  }

  /**
   * Loads all that examining needs. Later the driver runs beside the app's threads, and would wait
   * for ever if one that the scheduler has stopped held the lock of a class or a jar.
   */
  public ThreadExaminer() {
    Thread self = Thread.currentThread();
    lockOwner(self);
    new LockInfo("loaded", 0).getIdentityHashCode();
    threads.getThreadCpuTime(self.getId());
    examine(self, 0);
  }

  @Override
  public Diagnosis examine(Thread thread, long turn) {
    long now = System.nanoTime();
    Watch watch = watches.computeIfAbsent(thread, t -> new Watch());
    if (watch.turn != turn && !isStillIdle(thread, watch, now)) {
      watch.turn = turn;
      watch.since = now;
      watch.firstCpu = -1;
    }
    if (thread.getState() == Thread.State.BLOCKED && isLockedOut(thread)) {
      return Diagnosis.STUCK;
    }
    if (now - watch.since < FIRST_LOOK || Relay.isWaitedFor(thread)) {
      return Diagnosis.WORKING;
    }
    long cpu = threads.getThreadCpuTime(thread.getId());
    if (watch.firstCpu < 0) {
      watch.firstCpu = cpu;
      watch.lastProgress = now;
    } else if (cpu != watch.lastCpu) {
      watch.lastProgress = now;
    }
    watch.lastCpu = cpu;
    if (now - watch.lastProgress > IDLE_LIMIT) {
      return Diagnosis.STUCK;
    }
    long used = cpu - watch.firstCpu;
    return used > RUNAWAY_CPU
        ? Diagnosis.RUNAWAY
        : used > SLOW_CPU ? Diagnosis.SLOW : Diagnosis.WORKING;
  }

  /** A thread that was found stuck in a system call is not waited for again until it has run. */
  private boolean isStillIdle(Thread thread, Watch watch, long now) {
    return watch.firstCpu >= 0
        && now - watch.lastProgress > IDLE_LIMIT
        && threads.getThreadCpuTime(thread.getId()) == watch.lastCpu;
  }

  /** Whether the monitor that the thread wants belongs to one that the scheduler has stopped. */
  private boolean isLockedOut(Thread thread) {
    long owner = lockOwner(thread);
    // The owner may have let go just before it stopped. Once stopped, it cannot.
    return owner >= 0
        && Driver.isStopped(owner)
        && !isLettingGo(owner, thread)
        && lockOwner(thread) == owner;
  }

  /** A thread that calls {@code wait} counts as waiting a moment before it frees the monitor. */
  private boolean isLettingGo(long owner, Thread blocked) {
    ThreadInfo holder = threads.getThreadInfo(owner);
    ThreadInfo wanting = threads.getThreadInfo(blocked.getId());
    return holder != null
        && wanting != null
        && holder.getLockInfo() != null
        && wanting.getLockInfo() != null
        && holder.getLockInfo().getIdentityHashCode()
            == wanting.getLockInfo().getIdentityHashCode();
  }

  private long lockOwner(Thread thread) {
    ThreadInfo info = threads.getThreadInfo(thread.getId());
    boolean blocked = info != null && info.getThreadState() == Thread.State.BLOCKED;
    return blocked ? info.getLockOwnerId() : -1;
  }
}
