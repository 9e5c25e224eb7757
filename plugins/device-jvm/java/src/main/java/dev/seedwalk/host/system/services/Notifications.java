package dev.seedwalk.host.system.services;

import android.Manifest;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.content.pm.ParceledListSlice;
import android.os.Build;
import android.os.Process;
import android.os.UserHandle;
import android.service.notification.StatusBarNotification;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.jdk.DeviceClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The notification service. It keeps channels and notifications. */
public final class Notifications {
  /** What the system adds to the notification of a foreground service. */
  public static final int SERVICE_FLAGS =
      Notification.FLAG_FOREGROUND_SERVICE | Notification.FLAG_NO_CLEAR;

  /** Android drops an app's notifications beyond this many. */
  private static final int MAX_POSTED = 50;

  /** A service's notification goes with its process. */
  public static void reset() {
    posted().removeIf(each -> isOfService(each.getNotification()));
  }

  /** Those that the user can see, the newest first. */
  public static List<StatusBarNotification> shown() {
    return posted().isEmpty() || !areAllowed()
        ? List.of()
        : posted().stream().filter(each -> hasOpenChannel(each.getNotification())).toList();
  }

  public static void post(String tag, int id, Notification notification) {
    remove(tag, id);
    if (posted().size() < MAX_POSTED) {
      String app = Server.packageName();
      long now = DeviceClock.wallMillis();
      int uid = Process.myUid();
      int pid = Process.myPid();
      posted()
          .add(
              0,
              new StatusBarNotification(
                  app, app, id, tag, uid, pid, notification, UserHandle.SYSTEM, null, now));
    }
  }

  public static void remove(String tag, int id) {
    posted().removeIf(each -> each.getId() == id && Objects.equals(each.getTag(), tag));
  }

  public void enqueueNotificationWithTag(
      String packageName, String opPackage, String tag, int id, Notification notification) {
    Notification copy = notification.clone();
    if (tag == null
        && posted().stream()
            .anyMatch(it -> it.getId() == id && isOfService(it.getNotification()))) {
      copy.flags |= SERVICE_FLAGS;
    }
    post(tag, id, copy);
  }

  public void cancelNotificationWithTag(String packageName, String opPackage, String tag, int id) {
    remove(tag, id);
  }

  public void cancelAllNotifications() {
    posted().removeIf(each -> !isOfService(each.getNotification()));
  }

  public ParceledListSlice<StatusBarNotification> getAppActiveNotifications() {
    return new ParceledListSlice<>(posted().stream().map(StatusBarNotification::clone).toList());
  }

  public boolean areNotificationsEnabled() {
    return areAllowed();
  }

  /** The system itself asks on behalf of an app from before Android 13. */
  private static boolean areAllowed() {
    return Permissions.isGranted(Manifest.permission.POST_NOTIFICATIONS)
        || Server.targetSdk() < Build.VERSION_CODES.TIRAMISU && !Server.records().permissionsDenied;
  }

  private static boolean hasOpenChannel(Notification notification) {
    NotificationChannel channel = Server.records().channels.get(notification.getChannelId());
    return channel == null
        ? Server.targetSdk() < Build.VERSION_CODES.O
        : channel.getImportance() != NotificationManager.IMPORTANCE_NONE;
  }

  private static boolean isOfService(Notification notification) {
    return (notification.flags & Notification.FLAG_FOREGROUND_SERVICE) != 0;
  }

  private static List<StatusBarNotification> posted() {
    return Server.records().notifications;
  }

  public int getPackageImportance() {
    return areNotificationsEnabled()
        ? NotificationManager.IMPORTANCE_DEFAULT
        : NotificationManager.IMPORTANCE_NONE;
  }

  public boolean canUseFullScreenIntent() {
    return true;
  }

  public NotificationManager.Policy getNotificationPolicy() {
    return new NotificationManager.Policy(0, 0, 0);
  }

  public void createNotificationChannels(
      String packageName, ParceledListSlice<NotificationChannel> channels) {
    channels
        .getList()
        .forEach(
            channel ->
                Server.records()
                    .channels
                    .putIfAbsent(
                        channel.getId(), Binders.copy(channel, NotificationChannel.CREATOR)));
  }

  public NotificationChannel getNotificationChannel(
      String caller, int user, String packageName, String id) {
    return Binders.copy(Server.records().channels.get(id), NotificationChannel.CREATOR);
  }

  public NotificationChannel getConversationNotificationChannel(
      String caller, int user, String packageName, String id) {
    return getNotificationChannel(caller, user, packageName, id);
  }

  public ParceledListSlice<NotificationChannel> getNotificationChannels() {
    return new ParceledListSlice<>(new ArrayList<>(Server.records().channels.values()));
  }

  public void deleteNotificationChannel(String packageName, String id) {
    Server.records().channels.remove(id);
  }

  public void createNotificationChannelGroups(
      String packageName, ParceledListSlice<NotificationChannelGroup> groups) {
    groups
        .getList()
        .forEach(group -> Server.records().channelGroups.put(group.getId(), group.clone()));
  }

  public NotificationChannelGroup getNotificationChannelGroup(String packageName, String id) {
    return Server.records().channelGroups.get(id);
  }

  public ParceledListSlice<NotificationChannelGroup> getNotificationChannelGroups() {
    return new ParceledListSlice<>(new ArrayList<>(Server.records().channelGroups.values()));
  }

  public void deleteNotificationChannelGroup(String packageName, String id) {
    Server.records().channelGroups.remove(id);
  }
}
