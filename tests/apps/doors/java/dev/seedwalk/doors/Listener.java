package dev.seedwalk.doors;

import static dev.seedwalk.doors.MainActivity.say;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.RemoteInput;
import android.app.job.JobParameters;
import android.app.job.JobService;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.provider.Telephony;
import java.time.LocalDate;

/** Hears the system, an alarm and a notification's button. */
public final class Listener extends BroadcastReceiver {
  /** Says the day on which it runs. */
  public static final class Job extends JobService {
    @Override
    public boolean onStartJob(JobParameters job) {
      say("job", LocalDate.now());
      return false;
    }

    @Override
    public boolean onStopJob(JobParameters job) {
      return false;
    }
  }

  @Override
  public void onReceive(Context context, Intent intent) {
    switch (intent.getAction()) {
      case "ring" -> ring(context);
      case "reply" -> say(RemoteInput.getResultsFromIntent(intent).getCharSequence("text"));
      case Telephony.Sms.Intents.SMS_RECEIVED_ACTION ->
          say(Telephony.Sms.Intents.getMessagesFromIntent(intent)[0].getMessageBody());
      default -> say(intent.getAction());
    }
  }

  private static void ring(Context context) {
    say("alarm", LocalDate.now());
    Intent open = new Intent("reminded", null, context, Viewer.class);
    Intent reply = new Intent("reply", null, context, Listener.class);
    Notification.Action button =
        new Notification.Action.Builder(
                null,
                "Reply",
                PendingIntent.getBroadcast(context, 0, reply, PendingIntent.FLAG_MUTABLE))
            .addRemoteInput(new RemoteInput.Builder("text").build())
            .build();
    NotificationManager manager = context.getSystemService(NotificationManager.class);
    manager.createNotificationChannel(
        new NotificationChannel("reminders", "Reminders", NotificationManager.IMPORTANCE_DEFAULT));
    for (String channel : new String[] {"reminders", "never created"}) {
      manager.notify(
          channel,
          1,
          new Notification.Builder(context, channel)
              .setSmallIcon(android.R.drawable.ic_dialog_info)
              .setContentIntent(
                  PendingIntent.getActivity(context, 0, open, PendingIntent.FLAG_IMMUTABLE))
              .setAutoCancel(true)
              .addAction(button)
              .build());
    }
  }
}
