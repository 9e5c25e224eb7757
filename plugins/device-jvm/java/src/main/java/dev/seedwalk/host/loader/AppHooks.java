package dev.seedwalk.host.loader;

import java.lang.Thread.UncaughtExceptionHandler;

/**
 * Receives the app's calls that would end the JVM, load native code or hide a crash. The translator
 * redirects them here; an {@code Object} in first place is the call's {@link Runtime}.
 */
public final class AppHooks {
  /** The host's side. Each method is called on the thread concerned. */
  public interface Listener {
    /** The app ends its process. Should not return. */
    void exit(int status);

    /** The app loads a native library. The load seems to succeed; calls into it will not link. */
    void nativeLibrary(String name);

    /** An exception has ended a thread that has no handler of its own. */
    void uncaught(Thread thread, Throwable failure);
  }

  /** Thrown for a method or class that could not be translated: a limit of the host. */
  public static final class Untranslatable extends LinkageError {
    private static final long serialVersionUID = 1;

    Untranslatable(String name) {
      super("the built-in device could not translate " + name);
    }
  }

  private static volatile Listener listener;
  private static volatile UncaughtExceptionHandler appHandler;

  private AppHooks() {}

  /** Also makes the listener the JVM's handler of uncaught exceptions. */
  public static void install(Listener host) {
    listener = host;
    Thread.setDefaultUncaughtExceptionHandler(host::uncaught);
    reset();
  }

  static void reset() {
    appHandler = Thread.getDefaultUncaughtExceptionHandler();
  }

  public static void exit(int status) {
    listener.exit(status);
    throw new IllegalStateException("System.exit returned normally");
  }

  public static void exit(Object runtime, int status) {
    exit(status);
  }

  public static void loadLibrary(String name) {
    listener.nativeLibrary(name);
  }

  public static void loadLibrary(Object runtime, String name) {
    loadLibrary(name);
  }

  public static void load(String path) {
    loadLibrary(path.substring(path.lastIndexOf('/') + 1));
  }

  public static void load(Object runtime, String path) {
    load(path);
  }

  /** The handler is kept for the app to read back, and is never called. */
  public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
    appHandler = handler;
  }

  public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() {
    return appHandler;
  }

  public static Error untranslatable(String name) {
    return new Untranslatable(name);
  }
}
