package dev.seedwalk.host.system;

import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.boot.ShadowTable;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.robolectric.Shadows;

/** Says which of Robolectric's fakes of system services give way to the framework's own code. */
final class SystemFakes {
  private static final Map<String, String> REAL =
      Map.of(
          "android.app",
              "ActivityManager ActivityManagerNative AlarmManager Application"
                  + " ApplicationPackageManager ContextImpl IntentService NotificationManager"
                  + " PendingIntent QueuedWork SearchManager Service"
                  + " SharedPreferencesImpl.EditorImpl SharedPreferencesImpl$EditorImpl",
          "android.app.job", "JobSchedulerImpl JobService",
          "android.content",
              "BroadcastReceiver BroadcastReceiver.PendingResult ClipboardManager ContentProvider"
                  + " ContentProviderClient ContentProviderOperation ContentProviderResult"
                  + " ContentResolver ContentUris ContextWrapper",
          "android.content.pm", "PackageManager SigningInfo",
          "android.database", "CursorWrapper",
          "android.media", "MediaScannerConnection RingtoneManager",
          "android.net", "ConnectivityManager Network NetworkCapabilities NetworkInfo",
          "android.os",
              "Environment Environment.UserEnvironment FileObserver Messenger ParcelFileDescriptor"
                  + " ResultReceiver StatFs storage.StorageManager",
          "android.provider",
              "MediaStore MediaStore.Images.Media MediaStore.Images.Thumbnails Settings"
                  + " Settings.Config Settings.Global Settings.Secure Settings.System",
          "android", "app.JobSchedulerImpl system.Os webkit.MimeTypeMap");

  /** The fakes that stay, and whose static state would outlive a process or an install. */
  private static final Set<String> PER_PROCESS =
      Set.of(
          "AudioManager",
          "BluetoothAdapter",
          "Camera",
          "CameraManager",
          "LocationManager",
          "PowerManager",
          "SensorManager",
          "SpeechRecognizer",
          "TelephonyManager",
          "TextToSpeech",
          "Vibrator",
          "WifiManager");

  private static final Set<String> PER_INSTALL =
      Set.of(
          "AccountManager",
          "AppOpsManager",
          "AppWidgetManager",
          "CookieManager",
          "DownloadManager",
          "LocaleManager",
          "ShortcutManager",
          "UIModeManager",
          "WallpaperManager");

  private SystemFakes() {}

  static void remove(ShadowTable table) {
    REAL.forEach(
        (prefix, names) ->
            Stream.of(names.split(" ")).forEach(name -> table.real(prefix + "." + name)));
  }

  static void resetProcess() {
    reset(PER_PROCESS);
  }

  static void resetInstall() {
    reset(PER_INSTALL);
  }

  /** Resets those of the named shadows that were used, so that the others are never loaded. */
  private static void reset(Set<String> names) {
    String prefix = "org.robolectric.shadows.Shadow";
    new Shadows()
        .reset(
            name ->
                name.startsWith(prefix)
                    && names.contains(name.substring(prefix.length()))
                    && Reflect.call(SystemFakes.class.getClassLoader(), "findLoadedClass", name)
                        != null);
  }
}
