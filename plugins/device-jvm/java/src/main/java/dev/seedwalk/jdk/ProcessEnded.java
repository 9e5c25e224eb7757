package dev.seedwalk.jdk;

/** Unwinds a thread whose app process has ended. It is never a crash. */
public final class ProcessEnded extends Error {
  private static final long serialVersionUID = 1;

  /** Makes one without a stack trace, which nobody would read. */
  public ProcessEnded() {
    super("the app's process has ended", null, false, false);
  }
}
