package dev.seedwalk.host.doors;

import android.app.Notification;
import android.app.PendingIntent;
import android.app.RemoteInput;
import android.content.Intent;
import android.os.Bundle;
import android.service.notification.StatusBarNotification;
import dev.seedwalk.host.system.services.Notifications;
import dev.seedwalk.host.system.work.PendingIntents;
import java.util.List;
import java.util.Objects;

/**
 * What a user can do with the app's notifications. One goes by its channel, since its text and its
 * number may differ in a replay; of several, the newest is meant.
 */
final class Shade {
  private Shade() {}

  static void addDoors(List<Door> doors) {
    for (StatusBarNotification shown : Notifications.shown()) {
      Notification notification = shown.getNotification();
      String name = Objects.requireNonNullElse(notification.getChannelId(), "default");
      boolean goes = (notification.flags & Notification.FLAG_AUTO_CANCEL) != 0;
      add(doors, name, notification.contentIntent, null, goes ? shown : null);
      if (shown.isClearable()) {
        add(doors, name + " (dismiss)", notification.deleteIntent, null, shown);
      }
      if (notification.actions != null) {
        for (Notification.Action button : notification.actions) {
          add(doors, name + ": " + button.title, button.actionIntent, button, null);
        }
      }
    }
  }

  private static void add(
      List<Door> doors,
      String name,
      PendingIntent target,
      Notification.Action button,
      StatusBarNotification removed) {
    if (PendingIntents.isLive(target)) {
      Runnable tap =
          () -> {
            if (removed != null) {
              Notifications.remove(removed.getTag(), removed.getId());
            }
            PendingIntents.send(target.getTarget(), reply(button));
          };
      doors.add(new Door(Door.Kind.NOTIFICATION, name, Door.Setting.AS_IT_IS, tap));
    }
  }

  /** What the user types, for a button that asks for text; else null. */
  private static Intent reply(Notification.Action button) {
    if (button == null || button.getRemoteInputs() == null) {
      return null;
    }
    Bundle results = new Bundle();
    for (RemoteInput input : button.getRemoteInputs()) {
      CharSequence[] choices = input.getChoices();
      boolean chooses = choices != null && choices.length > 0;
      results.putCharSequence(input.getResultKey(), chooses ? choices[0] : "Thanks");
    }
    Intent reply = new Intent();
    RemoteInput.addResultsToIntent(button.getRemoteInputs(), reply, results);
    return reply;
  }
}
