package dev.seedwalk.host.loader;

import dev.seedwalk.jdk.Scheduler;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Initialises the app's classes by the JVM's rules (JVMS 5.5), but in a way that can be undone for
 * the next process. The translator has moved each initialiser to {@code $clinit}.
 */
public final class Statics {
  private static final Object LOCK = new Object();
  private static final MethodType NO_ARGUMENTS = MethodType.methodType(void.class);

  private static ClassTable table;
  private static ClassLoader loader;

  /** Read without the lock: device threads take turns, which orders their accesses. */
  private static boolean[] ready;

  private static State[] states;
  private static final List<State> touched = new ArrayList<>();

  private static final class State {
    MethodHandle initialize;
    MethodHandle reset;
    Thread initializing;
    Throwable failure;
  }

  private Statics() {}

  static void manage(ClassTable classes, ClassLoader appLoader) {
    table = classes;
    loader = appLoader;
    ready = new boolean[classes.size()];
    states = new State[classes.size()];
  }

  /** Called before each use of a class with static state; short enough to be inlined. */
  public static void ensure(int id) {
    if (!ready[id]) {
      initialize(id);
    }
  }

  private static void initialize(int id) {
    State state = states[id] != null ? states[id] : link(id);
    if (state.initializing == Thread.currentThread() || !claim(id, state)) {
      return;
    }
    Throwable failure = null;
    try {
      state.initialize.invokeExact();
    } catch (Throwable e) {
      failure = e;
      restoreFrames(e);
      throw e instanceof Error error ? error : restoreFrames(new ExceptionInInitializerError(e));
    } finally {
      synchronized (LOCK) {
        state.initializing = null;
        state.failure = failure;
        ready[id] = failure == null;
        Scheduler.notifyEvery(LOCK);
      }
    }
  }

  private static State link(int id) {
    String name = table.get(id).name();
    State state = new State();
    try {
      Class<?> type = Class.forName(name, false, loader);
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      // The JVM's own part is empty, and having it done makes for plainer, faster handles.
      lookup.ensureInitialized(type);
      state.initialize = lookup.findStatic(type, "$clinit", NO_ARGUMENTS);
      state.reset = lookup.findStatic(type, "$reset", NO_ARGUMENTS);
    } catch (ReflectiveOperationException e) {
      throw (Error) new NoClassDefFoundError(name).initCause(e);
    }
    synchronized (LOCK) {
      return states[id] != null ? states[id] : (states[id] = state);
    }
  }

  /** Waits for any other thread that is initialising the class; true if this one now must. */
  private static boolean claim(int id, State state) {
    boolean interrupted = false;
    synchronized (LOCK) {
      while (state.initializing != null) {
        try {
          Scheduler.waitOn(LOCK);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      if (state.failure != null) {
        Error error = new NoClassDefFoundError(table.get(id).name());
        throw (Error) restoreFrames(error).initCause(state.failure);
      }
      if (!ready[id]) {
        state.initializing = Thread.currentThread();
        touched.add(state);
      }
      return !ready[id];
    }
  }

  /** Makes a trace read as it would on a phone. */
  private static <T extends Throwable> T restoreFrames(T failure) {
    failure.setStackTrace(
        Arrays.stream(failure.getStackTrace())
            .filter(frame -> !frame.getClassName().equals(Statics.class.getName()))
            .map(Statics::restoreName)
            .toArray(StackTraceElement[]::new));
    return failure;
  }

  private static StackTraceElement restoreName(StackTraceElement frame) {
    return frame.getMethodName().equals("$clinit")
        ? new StackTraceElement(
            frame.getClassName(), "<clinit>", frame.getFileName(), frame.getLineNumber())
        : frame;
  }

  /** Returns every class to its state before initialisation. */
  static void reset() {
    synchronized (LOCK) {
      for (State state : touched) {
        state.initializing = null;
        state.failure = null;
        try {
          state.reset.invokeExact();
        } catch (Throwable e) {
          throw new IllegalStateException("the app's static fields could not be reset", e);
        }
      }
      touched.clear();
      Arrays.fill(ready, false);
    }
  }
}
