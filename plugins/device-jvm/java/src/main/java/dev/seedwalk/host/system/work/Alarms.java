package dev.seedwalk.host.system.work;

import android.Manifest;
import android.app.AlarmManager;
import android.app.IAlarmCompleteListener;
import android.app.IAlarmListener;
import android.app.PendingIntent;
import android.os.Build;
import android.os.WorkSource;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.jdk.DeviceClock;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** The alarm manager. Alarms run on the device's clock. */
public final class Alarms {
  /** Android's least delay, which also keeps an alarm that sets itself again from spinning. */
  private static final long MIN_DELAY_MILLIS = 5_000;

  private static final long MIN_INTERVAL_MILLIS = 60_000;

  /** An alarm that is due at an uptime. It has an operation or a listener. */
  public record Alarm(
      long due,
      long interval,
      PendingIntent operation,
      IAlarmListener listener,
      AlarmManager.AlarmClockInfo clock) {}

  public void set(
      String packageName,
      int type,
      long time,
      long window,
      long interval,
      int flags,
      PendingIntent operation,
      IAlarmListener listener,
      String tag,
      WorkSource source,
      AlarmManager.AlarmClockInfo clock) {
    if (operation == null && listener == null) {
      return;
    }
    if (window == 0 && listener == null && !canScheduleExactAlarms()) {
      throw new SecurityException(
          "Caller "
              + packageName
              + " needs to hold android.permission.SCHEDULE_EXACT_ALARM or"
              + " android.permission.USE_EXACT_ALARM to set exact alarms.");
    }
    remove(operation, listener);
    long now = DeviceClock.uptimeMillis();
    boolean onWallClock = type == AlarmManager.RTC || type == AlarmManager.RTC_WAKEUP;
    long delay =
        Math.max(time, 0)
            - (onWallClock ? DeviceClock.wallMillis() : now + DeviceClock.sleptMillis());
    long due = now + Math.min(Math.max(delay, MIN_DELAY_MILLIS), Long.MAX_VALUE / 2);
    alarms()
        .add(
            new Alarm(
                due,
                interval > 0 ? Math.max(interval, MIN_INTERVAL_MILLIS) : 0,
                operation,
                listener,
                clock));
  }

  public void remove(PendingIntent operation, IAlarmListener listener) {
    alarms()
        .removeIf(
            alarm ->
                operation != null ? operation.equals(alarm.operation) : listener == alarm.listener);
  }

  public void removeAll() {
    alarms().clear();
  }

  public AlarmManager.AlarmClockInfo getNextAlarmClock() {
    return alarms().stream()
        .filter(alarm -> alarm.clock != null)
        .min(Comparator.comparingLong(Alarm::due))
        .map(Alarm::clock)
        .orElse(null);
  }

  public boolean canScheduleExactAlarms() {
    return Server.targetSdk() < Build.VERSION_CODES.S
        || Permissions.isGranted(Manifest.permission.SCHEDULE_EXACT_ALARM)
        || Permissions.isGranted(Manifest.permission.USE_EXACT_ALARM);
  }

  /** Gives the recipient and the uptime of each alarm that outlives a process, soonest first. */
  public static void forEachWaiting(ObjLongConsumer<String> visit) {
    alarms().stream()
        .filter(alarm -> PendingIntents.isLive(alarm.operation))
        .sorted(Comparator.comparingLong(Alarm::due))
        .forEach(
            it ->
                visit.accept(
                    ((PendingIntents.Sender) it.operation.getTarget()).recipient(), it.due));
  }

  static void postpone(long millis) {
    alarms()
        .replaceAll(
            it -> new Alarm(it.due + millis, it.interval, it.operation, it.listener, it.clock));
  }

  static long nextDue() {
    return alarms().stream().mapToLong(Alarm::due).min().orElse(Long.MAX_VALUE);
  }

  static void fireDue() {
    long now = DeviceClock.uptimeMillis();
    List<Alarm> due =
        alarms().stream()
            .filter(alarm -> alarm.due <= now)
            .sorted(Comparator.comparingLong(Alarm::due))
            .toList();
    alarms().removeIf(alarm -> alarm.due <= now);
    for (Alarm alarm : due) {
      if (alarm.listener != null) {
        Server.tell(app -> alarm.listener.doAlarm(new IAlarmCompleteListener.Default()));
      } else if (((PendingIntents.Sender) alarm.operation.getTarget()).deliver(0, null, null) >= 0
          && alarm.interval > 0) {
        alarms().add(new Alarm(now + alarm.interval, alarm.interval, alarm.operation, null, null));
      }
    }
  }

  /** An alarm with a listener ends with its process. */
  public static void reset() {
    alarms().removeIf(alarm -> alarm.listener != null);
  }

  private static List<Alarm> alarms() {
    return Server.records().alarms;
  }
}
