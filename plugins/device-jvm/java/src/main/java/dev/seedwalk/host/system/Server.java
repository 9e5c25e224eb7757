package dev.seedwalk.host.system;

import android.app.IApplicationThread;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageParser;
import android.os.Handler;
import android.os.Looper;
import android.os.RemoteException;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.process.Platform;

/** What every system service shares. A JVM is one phone, with one app on it. */
public final class Server {
  private static Platform platform;
  private static Records records = new Records();

  /** A call into the app's process, which cannot fail as it never leaves the JVM. */
  public interface Call {
    void on(IApplicationThread thread) throws RemoteException;
  }

  private Server() {}

  static void attach(Platform host) {
    platform = host;
  }

  static void setRecords(Records fresh) {
    records = fresh;
  }

  public static Records records() {
    return records;
  }

  public static Platform platform() {
    return platform;
  }

  public static PackageParser.Package app() {
    return platform.appPackage();
  }

  public static String packageName() {
    return app().packageName;
  }

  public static int targetSdk() {
    return app().applicationInfo.targetSdkVersion;
  }

  public static boolean isRunning() {
    return platform.process() != null && !platform.process().isDead();
  }

  /** The context that the system's own code runs with, in the app's process. */
  public static Context context() {
    return (Context) Reflect.call(platform.process().activityThread(), "getSystemContext");
  }

  /** Makes a call into the app's process, if it has one. */
  public static void tell(Call call) {
    try {
      if (isRunning()) {
        call.on(platform.process().applicationThread());
      }
    } catch (RemoteException e) {
      throw e.rethrowAsRuntimeException();
    }
  }

  /** Makes a call after the current one has returned, as a one-way binder call arrives. */
  public static void tellLater(Call call) {
    new Handler(Looper.getMainLooper()).post(() -> tell(call));
  }

  /** See {@link Platform#limit}. */
  public static void limit(String cause) {
    platform.limit(cause);
  }

  /** The intent as another process would get it: its extras are parcelled. */
  public static Intent copy(Intent intent) {
    return Binders.copy(intent, Intent.CREATOR);
  }
}
