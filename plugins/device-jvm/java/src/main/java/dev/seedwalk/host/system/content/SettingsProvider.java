package dev.seedwalk.host.system.content;

import android.Manifest;
import android.content.ContentResolver;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.host.system.storage.Samples;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The system, secure and global settings, behind the framework's real {@link Settings}. */
public final class SettingsProvider extends EmptyProvider {
  private static final Map<String, String> DEFAULTS =
      Stream.of(
              "global/airplane_mode_on=1 global/wifi_on=0 global/bluetooth_on=0"
                  + " global/mobile_data=0 global/data_roaming=0 global/window_animation_scale=0"
                  + " global/transition_animation_scale=0 global/animator_duration_scale=0"
                  + " global/auto_time=1 global/auto_time_zone=1 global/adb_enabled=0"
                  + " global/development_settings_enabled=0 global/always_finish_activities=0"
                  + " global/device_provisioned=1 global/boot_count=1 global/zen_mode=0"
                  + " global/device_name=Phone global/stay_on_while_plugged_in=0"
                  + " secure/android_id=5eed3a1c0ffee001 secure/accessibility_enabled=0"
                  + " secure/location_mode=3 secure/location_providers_allowed=gps,network"
                  + " secure/install_non_market_apps=1 secure/user_setup_complete=1"
                  + " secure/default_input_method=com.android.inputmethod.latin/.LatinIME"
                  + " secure/enabled_accessibility_services="
                  + " secure/enabled_input_methods=com.android.inputmethod.latin/.LatinIME"
                  + " secure/enabled_notification_listeners= system/screen_brightness=128"
                  + " system/screen_brightness_mode=0 system/screen_off_timeout=60000"
                  + " system/accelerometer_rotation=1 system/user_rotation=0 system/font_scale=1.0"
                  + " system/sound_effects_enabled=0 system/haptic_feedback_enabled=1"
                  + " system/vibrate_when_ringing=0 system/next_alarm_formatted=")
          .flatMap(all -> Stream.of(all.split(" ")))
          .map(setting -> setting.split("=", 2))
          .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

  /** Reads a setting. Going through a provider would tie the framework's caches to one process. */
  @Patch("android.provider.Settings$NameValueCache")
  static String getStringForUser(Object cache, ContentResolver resolver, String name, int user) {
    return get(Reflect.<Uri>get(cache, "mUri").getLastPathSegment() + "/" + name);
  }

  @Patch("android.provider.Settings$NameValueCache")
  static boolean putStringForUser(
      Object cache,
      ContentResolver resolver,
      String name,
      String value,
      String tag,
      boolean makeDefault,
      int user,
      boolean overrideable) {
    Uri table = Reflect.get(cache, "mUri");
    Server.records().settings.put(table.getLastPathSegment() + "/" + name, value);
    resolver.notifyChange(Uri.withAppendedPath(table, name), null);
    return true;
  }

  @Patch("android.provider.Settings$NameValueCache")
  static Map<String, String> getStringsForPrefixStripPrefix() {
    return new HashMap<>();
  }

  @Patch("android.provider.Settings")
  static boolean canDrawOverlays() {
    return Permissions.isGranted(Manifest.permission.SYSTEM_ALERT_WINDOW);
  }

  @Patch("android.provider.Settings$System")
  static boolean canWrite() {
    return Permissions.isGranted(Manifest.permission.WRITE_SETTINGS);
  }

  @Override
  public Cursor query(
      Uri uri, String[] projection, String selection, String[] arguments, String order) {
    MatrixCursor rows =
        new MatrixCursor(projection == null ? new String[] {"_id", "name", "value"} : projection);
    String table = uri.getPathSegments().get(0) + "/";
    String wanted =
        uri.getPathSegments().size() > 1
            ? uri.getLastPathSegment()
            : arguments == null ? null : arguments[0];
    Set<String> keys = new TreeSet<>(DEFAULTS.keySet());
    keys.addAll(Server.records().settings.keySet());
    for (String key : keys) {
      if (wanted == null ? key.startsWith(table) : key.equals(table + wanted)) {
        rows.newRow()
            .add("_id", rows.getCount())
            .add("name", key.substring(table.length()))
            .add("value", get(key));
      }
    }
    return rows;
  }

  /** The default ringtone and its like. */
  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    return ParcelFileDescriptor.open(
        new File(Samples.RINGTONE), ParcelFileDescriptor.MODE_READ_ONLY);
  }

  private static String get(String key) {
    return Server.records().settings.getOrDefault(key, DEFAULTS.get(key));
  }
}
