package dev.seedwalk.host.process;

import android.app.ActivityThread;
import android.app.Application;
import android.app.IApplicationThread;
import android.content.pm.ApplicationInfo;
import android.content.res.Configuration;
import android.os.Looper;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.jdk.Driver;
import dev.seedwalk.jdk.ProcessEnded;
import dev.seedwalk.jdk.Scheduler;

/** One life of the app: a main thread that runs the framework's real {@link ActivityThread}. */
public final class AppProcess {
  /** Deep view trees need more than on a phone, as instrumented calls take several frames. */
  private static final long MAIN_STACK_BYTES = 16 << 20;

  private static volatile AppProcess current;

  private final ClassLoader classLoader;
  private final ActivityThread activityThread;
  private final Thread mainThread;
  private volatile boolean dead;
  private Death death;

  /** Why a process ended by itself. {@code error} is null if it exited. */
  public record Death(String thread, Throwable error) {}

  /** Starts the process. It first runs when the driver next lets threads run. */
  public AppProcess(
      ClassLoader classLoader, ApplicationInfo info, Configuration config, SystemHooks system) {
    this.classLoader = classLoader;
    current = this;
    activityThread = ApplicationBinder.newActivityThread(config);
    Runnable bind = () -> ApplicationBinder.bind(this, info, config, system);
    mainThread = new Thread(null, () -> run(bind), "main", MAIN_STACK_BYTES);
    mainThread.setContextClassLoader(classLoader);
    Reflect.set(Looper.getMainLooper(), "mThread", mainThread);
    mainThread.start();
  }

  /** The latest process, which may have died; null before the first. */
  public static AppProcess current() {
    return current;
  }

  public ClassLoader classLoader() {
    return classLoader;
  }

  public ActivityThread activityThread() {
    return activityThread;
  }

  /** The interface through which the system schedules work in the process. */
  public IApplicationThread applicationThread() {
    return Reflect.get(activityThread, "mAppThread");
  }

  /** The app's {@code Application}, or null while it is being made. */
  public Application application() {
    return activityThread.getApplication();
  }

  public Thread mainThread() {
    return mainThread;
  }

  public boolean isDead() {
    return dead;
  }

  /** Why the process ended by itself, or null. */
  public Death death() {
    return death;
  }

  /** Ends the process because the calling thread threw {@code error}, or exited if that is null. */
  public void die(Throwable error) {
    if (!dead && !Scheduler.isDoomed()) {
      death = new Death(Thread.currentThread().getName(), error);
      kill();
    }
  }

  /** Ends the process. Its threads unwind when they next run. */
  public void kill() {
    dead = true;
    Driver.doomAppThreads();
  }

  /** Ends the process from within, as {@code System.exit} does. */
  public static void exit() {
    current.die(null);
    throw new ProcessEnded();
  }

  private void run(Runnable bind) {
    try {
      Reflect.<ThreadLocal<Looper>>getStatic(Looper.class, "sThreadLocal")
          .set(Looper.getMainLooper());
      bind.run();
      Looper.loop();
      throw new RuntimeException("Main thread loop unexpectedly exited");
    } catch (Throwable error) {
      die(error);
    }
  }
}
