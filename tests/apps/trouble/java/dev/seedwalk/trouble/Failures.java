package dev.seedwalk.trouble;

import static dev.seedwalk.trouble.MainActivity.spawn;

import android.app.AlertDialog;
import android.os.Process;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Ways for the process to end. */
final class Failures {
  private final MainActivity screen;
  private volatile boolean never;

  Failures(MainActivity screen) {
    this.screen = screen;
  }

  void addButtons() {
    screen.button("Throw", Failures::fail);
    screen.button("Throw behind", Failures::failBehindHandler);
    screen.button(
        "Wrong thread", () -> spawn(() -> screen.findViewById(R.id.status).requestLayout()));
    screen.button("Bad token", () -> new AlertDialog.Builder(screen.getApplication()).show());
    screen.button("Recurse", () -> recurse(0));
    screen.button("Download", () -> spawn(() -> InetAddress.getByName("server.invalid")));
    screen.button("Native", () -> withLibrary(Failures::decode));
    screen.button("Load and throw", () -> withLibrary(Failures::fail));
    screen.button("Threads", Failures::exhaustThreads);
    screen.button("Memory", Failures::exhaustMemory);
    screen.button("Sleep", Failures::oversleep);
    screen.button("Deadlock", Failures::deadlock);
    screen.button("Loop", this::loop);
    screen.button("Exit", () -> System.exit(0));
    screen.button("Kill", () -> Process.killProcess(Process.myPid()));
    screen.button("Segfault", Failures::segfault);
  }

  private static native void decode();

  private static void fail() {
    throw new IllegalStateException("planted", new ArithmeticException());
  }

  private static void failBehindHandler() {
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {});
    spawn(Failures::fail);
  }

  private static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
  }

  private static void withLibrary(Runnable then) {
    System.loadLibrary("codec");
    then.run();
  }

  private static void exhaustThreads() {
    while (true) {
      spawn(() -> Thread.sleep(Long.MAX_VALUE));
    }
  }

  private static void exhaustMemory() {
    List<byte[]> hoard = new ArrayList<>();
    while (true) {
      hoard.add(new byte[Integer.MAX_VALUE - 16]);
    }
  }

  private static void oversleep() throws InterruptedException {
    Thread.sleep(60_000);
  }

  private static void deadlock() throws InterruptedException {
    Object lock = new Object();
    CountDownLatch taken = new CountDownLatch(1);
    spawn(
        () -> {
          synchronized (lock) {
            taken.countDown();
            new CountDownLatch(1).await();
          }
        });
    taken.await();
    synchronized (lock) {
      lock.notifyAll();
    }
  }

  private void loop() {
    while (!never) {
      continue;
    }
  }

  private static void segfault() throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe.getMethod("putAddress", long.class, long.class).invoke(instance.get(null), 0L, 0L);
  }
}
