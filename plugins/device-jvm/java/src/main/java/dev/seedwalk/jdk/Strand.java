package dev.seedwalk.jdk;

/** What the {@link Scheduler} knows of one device thread. Guarded by the scheduler's lock. */
final class Strand {
  static final long NEVER = Long.MAX_VALUE;

  enum State {
    /** Queued for the baton. */
    READY,
    /** Holds the baton. */
    RUNNING,
    /** In a park, which an unpark ends. */
    PARKED,
    /** In {@link Object#wait}, which a notification ends. */
    WAITING,
    /** In a sleep. */
    SLEEPING,
    /** The driver, until nobody else can run. */
    AWAITING_IDLE,
    /** Lost the baton while stuck outside the scheduler; rejoins at its next hook. */
    ADRIFT
  }

  final Thread thread;

  /** Belongs to a JVM-wide pool, and so outlives the app's process. */
  final boolean shared;

  volatile State state = State.READY;
  long deadline = NEVER;
  boolean permit;
  boolean interrupted;

  /** The object whose monitor the thread has released in order to wait. */
  Object monitor;

  /** Orders the waiters of one monitor. */
  long waitTicket;

  /** Its process has ended, so it unwinds at its next turn. */
  volatile boolean doomed;

  int unwindAttempts;

  /** Adrift, and no longer waited for. */
  boolean abandoned;

  Strand(Thread thread, boolean shared) {
    this.thread = thread;
    this.shared = shared;
  }

  boolean isBlocked() {
    return state == State.PARKED || state == State.WAITING || state == State.SLEEPING;
  }
}
