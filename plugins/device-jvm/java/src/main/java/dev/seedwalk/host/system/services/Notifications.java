package dev.seedwalk.host.system.services;

import android.Manifest;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.content.pm.ParceledListSlice;
import android.os.Process;
import android.os.UserHandle;
import android.service.notification.StatusBarNotification;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.jdk.DeviceClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The notification service. It keeps channels and notifications, and shows nothing. */
public final class Notifications {
  private static final Map<List<Object>, StatusBarNotification> POSTED = new LinkedHashMap<>();

  /** Notifications hold the app's objects, so they go with its process. */
  public static void reset() {
    POSTED.clear();
  }

  public void enqueueNotificationWithTag(
      String packageName, String opPackage, String tag, int id, Notification notification) {
    POSTED.put(
        Arrays.asList(tag, id),
        new StatusBarNotification(
            packageName,
            opPackage,
            id,
            tag,
            Process.myUid(),
            Process.myPid(),
            notification,
            UserHandle.SYSTEM,
            null,
            DeviceClock.wallMillis()));
  }

  public void cancelNotificationWithTag(String packageName, String opPackage, String tag, int id) {
    POSTED.remove(Arrays.asList(tag, id));
  }

  public void cancelAllNotifications() {
    POSTED.clear();
  }

  public ParceledListSlice<StatusBarNotification> getAppActiveNotifications() {
    return new ParceledListSlice<>(new ArrayList<>(POSTED.values()));
  }

  public boolean areNotificationsEnabled() {
    return Permissions.isGranted(Manifest.permission.POST_NOTIFICATIONS);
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
