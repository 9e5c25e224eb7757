package dev.seedwalk.jdk;

import static dev.seedwalk.jdk.Baton.LOCK;

import dev.seedwalk.jdk.Strand.State;
import java.util.ArrayList;
import java.util.List;

/**
 * The host's side of the {@link Scheduler}. The driver is the one thread that lets the others run,
 * moves the clock, and takes the baton from a thread that is stuck where no hook can see it.
 */
public final class Driver {
  /** A deadline that never comes. */
  public static final long NEVER = Strand.NEVER;

  private static final int TURNS_PER_ROUND = 2000;
  private static final long CHECK_NANOS = 1_000_000;

  static int leaked;

  /** What a thread that has not come back to the scheduler is doing. */
  public enum Diagnosis {
    /** Making progress: wait for it. */
    WORKING,
    /** Needs another thread to run first, such as the owner of a monitor. */
    STUCK,
    /** Has computed for so long that it may be waiting for another thread in a loop. */
    SLOW,
    /** Has computed for so long that it is taken never to end. */
    RUNAWAY
  }

  /** Examines a thread, with means that the boot class path lacks. */
  public interface Examiner {
    /** The same {@code turn} means that no thread has come to the scheduler in between. */
    Diagnosis examine(Thread thread, long turn);
  }

  private final Strand self = new Strand(Thread.currentThread(), true);
  private final Examiner examiner;

  /** Makes the calling thread the driver, holding the baton. */
  public Driver(Examiner examiner) {
    this.examiner = examiner;
    Baton.link();
    synchronized (LOCK) {
      self.state = State.RUNNING;
      Baton.STRANDS.add(self);
      Baton.BY_THREAD.put(self.thread, self);
      Baton.driver = self;
      Baton.running = self;
    }
  }

  /** Lets every ready thread run. Returns false if work remains because it keeps making more. */
  public boolean runUntilIdle() {
    Baton.budget = TURNS_PER_ROUND;
    do {
      synchronized (LOCK) {
        self.state = State.AWAITING_IDLE;
        Baton.pass();
      }
      supervise();
    } while (Baton.budget >= 0 && awaitDrifters());
    synchronized (LOCK) {
      return Baton.READY.isEmpty();
    }
  }

  /** The uptime at which the next sleeping thread wakes, or {@link #NEVER}. */
  public long nextDeadline() {
    synchronized (LOCK) {
      return Baton.nextDeadline();
    }
  }

  /** Whether the thread with this id is a device thread that cannot go on without the baton. */
  public static boolean isStopped(long threadId) {
    synchronized (LOCK) {
      for (Strand strand : Baton.STRANDS) {
        if (strand.thread.getId() == threadId) {
          Thread.State actual = strand.thread.getState();
          return strand != Baton.running
              && strand != Baton.driver
              && actual != Thread.State.RUNNABLE
              && (strand.state == State.ADRIFT || actual == Thread.State.WAITING);
        }
      }
      return false;
    }
  }

  /** Moves the clock forward. Threads that wake run at the next {@link #runUntilIdle}. */
  public void advanceTo(long uptimeNanos) {
    synchronized (LOCK) {
      Baton.advanceTo(uptimeNanos);
    }
  }

  /** Whether the thread is stuck outside the scheduler, and no longer waited for. */
  public boolean isAbandoned(Thread thread) {
    synchronized (LOCK) {
      Strand strand = Baton.BY_THREAD.get(thread);
      return strand != null && strand.abandoned;
    }
  }

  /** Marks the app's threads as dead: none gets past its next hook. Any thread may call it. */
  public static void doomAppThreads() {
    synchronized (LOCK) {
      for (Strand strand : Baton.STRANDS) {
        if (!strand.shared) {
          strand.doomed = true;
          if (strand.isBlocked()) {
            Baton.makeReady(strand);
          }
        }
      }
    }
  }

  /** Unwinds the app's threads. Returns false if one would not stop, so that the JVM must go. */
  public boolean endAppThreads() {
    doomAppThreads();
    runUntilIdle();
    synchronized (LOCK) {
      for (Strand strand : Baton.STRANDS) {
        if (strand.doomed) {
          return false;
        }
      }
      return leaked == 0;
    }
  }

  private void supervise() {
    while (Baton.running != self) {
      long turn = Baton.turns;
      Baton.park(false, CHECK_NANOS);
      Strand holder = Baton.running;
      if (holder == self || turn != Baton.turns) {
        continue;
      }
      Diagnosis diagnosis = examiner.examine(holder.thread, turn);
      synchronized (LOCK) {
        if (diagnosis != Diagnosis.WORKING && turn == Baton.turns) {
          holder.state = State.ADRIFT;
          Baton.pass();
        }
      }
    }
  }

  /** Waits for threads that run without the baton. Returns true if one has become ready. */
  private boolean awaitDrifters() {
    while (true) {
      boolean anyWorking = false;
      for (Strand strand : drifters()) {
        Diagnosis diagnosis = examiner.examine(strand.thread, Baton.turns);
        strand.abandoned = diagnosis == Diagnosis.RUNAWAY;
        anyWorking |= diagnosis == Diagnosis.WORKING || diagnosis == Diagnosis.SLOW;
      }
      synchronized (LOCK) {
        if (!Baton.READY.isEmpty() || !anyWorking) {
          return !Baton.READY.isEmpty();
        }
      }
      Baton.park(false, CHECK_NANOS / 10);
    }
  }

  private static List<Strand> drifters() {
    List<Strand> drifters = new ArrayList<>(0);
    synchronized (LOCK) {
      for (Strand strand : Baton.STRANDS) {
        if (strand.state == State.ADRIFT && !strand.abandoned) {
          drifters.add(strand);
        }
      }
    }
    return drifters;
  }
}
