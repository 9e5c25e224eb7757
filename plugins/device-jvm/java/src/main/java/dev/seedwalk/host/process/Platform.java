package dev.seedwalk.host.process;

import android.content.Intent;
import android.content.pm.PackageParser;
import android.os.IBinder;

/** What the system's services may ask of the rest of the host. */
public interface Platform {
  /** The app's manifest. Its {@code applicationInfo} is the one that the app gets. */
  PackageParser.Package appPackage();

  /** The app's process, or null if it has none. */
  AppProcess process();

  /** Starts the app's process unless it has one. */
  void ensureProcess();

  /**
   * Starts an activity as the app would, and returns one of {@code ActivityManager.START_*}.
   *
   * @param caller the token of the activity that starts it, or null
   * @param requestCode negative if no result is wanted
   */
  int startActivity(Intent intent, IBinder caller, String resultWho, int requestCode);

  /**
   * Notes that the calling app code was just given less than a phone would give it. If that same
   * method of the app then crashes, the crash is put down to {@code cause} and not to the app.
   */
  void limit(String cause);
}
