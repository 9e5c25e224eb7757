package dev.seedwalk.host.doors;

import android.Manifest;
import android.app.AlarmManager;
import android.content.Intent;
import android.net.Uri;
import android.provider.Telephony;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.launcher.Widgets;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.host.system.storage.Storage;
import dev.seedwalk.host.system.work.Alarms;
import dev.seedwalk.host.system.work.Broadcasts;
import dev.seedwalk.host.system.work.Jobs;
import dev.seedwalk.host.system.work.Timers;
import dev.seedwalk.jdk.DeviceClock;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What the system tells the manifest's receivers, and the alarms and jobs that time would bring.
 */
final class Announcements {
  /** A job that waits for what never comes is due far later than this. */
  private static final long LONGEST_SLEEP = TimeUnit.DAYS.toMillis(3_660);

  /** "Hello" from +1 555 555 0100, as 3GPP TS 23.040 encodes it. */
  private static final String SMS = "00040B915155550501F000005260110100000005C8329BFD06";

  /** A broadcast, and the permission that its receiver needs or null. */
  private record Kind(Intent intent, String permission) {}

  private static final List<Kind> KINDS =
      List.of(
          exempt(new Intent(Intent.ACTION_TIME_CHANGED), null),
          exempt(
              new Intent(Intent.ACTION_TIMEZONE_CHANGED).putExtra(Intent.EXTRA_TIMEZONE, "UTC"),
              null),
          exempt(new Intent(Intent.ACTION_LOCALE_CHANGED), null),
          exempt(new Intent(AlarmManager.ACTION_NEXT_ALARM_CLOCK_CHANGED), null),
          exempt(
              new Intent(AlarmManager.ACTION_SCHEDULE_EXACT_ALARM_PERMISSION_STATE_CHANGED),
              Manifest.permission.SCHEDULE_EXACT_ALARM),
          exempt(
              new Intent(Intent.ACTION_MEDIA_MOUNTED, Uri.parse("file://" + Storage.SHARED)), null),
          exempt(
              new Intent(Telephony.Sms.Intents.SMS_RECEIVED_ACTION)
                  .putExtra("pdus", new byte[][] {HexFormat.of().parseHex(SMS)})
                  .putExtra("format", "3gpp"),
              Manifest.permission.RECEIVE_SMS),
          new Kind(new Intent(Intent.ACTION_DATE_CHANGED), null),
          new Kind(new Intent(Intent.ACTION_USER_PRESENT), null),
          new Kind(new Intent(Intent.ACTION_POWER_CONNECTED), null),
          new Kind(new Intent(Intent.ACTION_POWER_DISCONNECTED), null),
          new Kind(new Intent(Intent.ACTION_BATTERY_LOW), null),
          new Kind(new Intent(Intent.ACTION_BATTERY_OKAY), null),
          new Kind(new Intent(Intent.ACTION_AIRPLANE_MODE_CHANGED).putExtra("state", true), null));

  private static final Kind UPDATED = exempt(new Intent(Intent.ACTION_MY_PACKAGE_REPLACED), null);
  private static final Kind BOOTED = booted(Intent.ACTION_BOOT_COMPLETED);
  private static final Kind BOOTED_LOCKED = booted(Intent.ACTION_LOCKED_BOOT_COMPLETED);

  private Announcements() {}

  static void addDoors(List<Door> doors) {
    for (Kind kind : KINDS) {
      if (isHeard(kind)) {
        add(doors, kind.intent.getAction(), Door.Setting.AWAY, () -> announce(kind));
      }
    }
    if (isHeard(UPDATED)) {
      add(doors, UPDATED.intent.getAction(), Door.Setting.STOPPED, () -> announce(UPDATED));
    }
    if (isHeard(BOOTED) || isHeard(BOOTED_LOCKED)) {
      add(doors, BOOTED.intent.getAction(), Door.Setting.STOPPED, Announcements::boot);
    }
    Alarms.forEachWaiting((name, due) -> addTimer(doors, "alarm for " + name, due));
    Jobs.forEachWaiting((name, due) -> addTimer(doors, "job of " + name, due));
  }

  private static void addTimer(List<Door> doors, String name, long due) {
    if (due - DeviceClock.uptimeMillis() < LONGEST_SLEEP) {
      add(doors, name, Door.Setting.AWAY, () -> Timers.sleep(due - DeviceClock.uptimeMillis()));
    }
  }

  private static void add(List<Door> doors, String name, Door.Setting setting, Runnable enter) {
    doors.add(new Door(Door.Kind.BROADCAST, name, setting, enter));
  }

  /** One of the few that reach the manifest's receivers of an app for Android 8 or later. */
  private static Kind exempt(Intent intent, String permission) {
    return new Kind(intent.addFlags(Intent.FLAG_RECEIVER_INCLUDE_BACKGROUND), permission);
  }

  private static Kind booted(String action) {
    return exempt(
        new Intent(action).putExtra(Intent.EXTRA_USER_HANDLE, 0),
        Manifest.permission.RECEIVE_BOOT_COMPLETED);
  }

  private static boolean isHeard(Kind kind) {
    return (kind.permission == null || Permissions.isGranted(kind.permission))
        && !Broadcasts.declaredFor(kind.intent, null).isEmpty();
  }

  private static void announce(Kind kind) {
    Broadcasts.announce(kind.intent);
  }

  private static void boot() {
    Server.records().reboot();
    announce(BOOTED_LOCKED);
    Widgets.afterBoot();
    announce(BOOTED);
  }
}
