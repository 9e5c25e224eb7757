package dev.seedwalk.host.activity;

import android.app.ActivityManager;
import android.app.IApplicationThread;
import android.app.servertransaction.ActivityConfigurationChangeItem;
import android.app.servertransaction.ActivityRelaunchItem;
import android.app.servertransaction.ActivityResultItem;
import android.app.servertransaction.ClientTransaction;
import android.app.servertransaction.ClientTransactionItem;
import android.app.servertransaction.ConfigurationChangeItem;
import android.app.servertransaction.DestroyActivityItem;
import android.app.servertransaction.LaunchActivityItem;
import android.app.servertransaction.NewIntentItem;
import android.app.servertransaction.PauseActivityItem;
import android.app.servertransaction.ResumeActivityItem;
import android.app.servertransaction.StartActivityItem;
import android.app.servertransaction.StopActivityItem;
import android.app.servertransaction.TopResumedActivityChangeItem;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.Bundle;
import android.os.RemoteException;
import android.util.MergedConfiguration;
import android.window.ActivityWindowInfo;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.process.AppProcess;
import dev.seedwalk.host.window.Display;
import java.util.ArrayList;
import java.util.List;

/** The messages by which the system moves an activity through its life in the app's process. */
final class Transactions {
  private Transactions() {}

  static void launch(ActivityRecord record, Configuration config, boolean resume) {
    send(
        LaunchActivityItem.obtain(
            record.token,
            Binders.copy(record.intent, Intent.CREATOR),
            record.task.id,
            new ActivityInfo(record.info),
            new Configuration(config),
            Display.overrideOf(config),
            Context.DEVICE_ID_DEFAULT,
            record.referrer,
            null,
            ActivityManager.PROCESS_STATE_TOP,
            Binders.copy(record.savedState, Bundle.CREATOR),
            null,
            resume ? drain(record.results) : null,
            resume ? drain(record.newIntents) : null,
            null,
            true,
            null,
            new Binder(),
            null,
            new Binder(),
            false,
            null,
            new Binder(),
            new ActivityWindowInfo()),
        finalState(record, resume));
  }

  static void relaunch(ActivityRecord record, Configuration config, int changes, boolean resume) {
    send(
        ActivityRelaunchItem.obtain(
            record.token,
            resume ? drain(record.results) : null,
            resume ? drain(record.newIntents) : null,
            changes,
            new MergedConfiguration(config, Display.overrideOf(config)),
            false,
            new ActivityWindowInfo()),
        finalState(record, resume));
  }

  static void deliverResults(ActivityRecord record) {
    if (!record.results.isEmpty()) {
      send(ActivityResultItem.obtain(record.token, drain(record.results)));
    }
  }

  static void deliverIntents(ActivityRecord record) {
    if (!record.newIntents.isEmpty()) {
      send(NewIntentItem.obtain(record.token, drain(record.newIntents), true));
    }
  }

  static void resume(ActivityRecord record) {
    send(finalState(record, true));
  }

  /** The window's opening animation is over. */
  static void entered(ActivityRecord record) {
    try {
      AppProcess.current().applicationThread().scheduleEnterAnimationComplete(record.token);
    } catch (RemoteException e) {
      throw e.rethrowFromSystemServer();
    }
  }

  static void setTopResumed(ActivityRecord record, boolean onTop) {
    send(TopResumedActivityChangeItem.obtain(record.token, onTop));
  }

  static void pause(ActivityRecord record) {
    boolean leaving = record.userLeaving && !record.finishing;
    send(PauseActivityItem.obtain(record.token, record.finishing, leaving, false, false));
  }

  static void start(ActivityRecord record) {
    send(StartActivityItem.obtain(record.token, null));
  }

  static void stop(ActivityRecord record) {
    send(StopActivityItem.obtain(record.token));
  }

  static void destroy(ActivityRecord record) {
    send(DestroyActivityItem.obtain(record.token, record.finishing));
  }

  static void configure(Configuration config) {
    send(ConfigurationChangeItem.obtain(new Configuration(config), Context.DEVICE_ID_DEFAULT));
  }

  static void configure(ActivityRecord record, Configuration config) {
    send(
        ActivityConfigurationChangeItem.obtain(
            record.token, Display.overrideOf(config), new ActivityWindowInfo()));
  }

  private static ClientTransactionItem finalState(ActivityRecord record, boolean resume) {
    return resume
        ? ResumeActivityItem.obtain(record.token, true, false)
        : PauseActivityItem.obtain(record.token);
  }

  private static <T> List<T> drain(List<T> pending) {
    List<T> drained = pending.isEmpty() ? null : new ArrayList<>(pending);
    pending.clear();
    return drained;
  }

  private static void send(ClientTransactionItem... items) {
    IApplicationThread app = AppProcess.current().applicationThread();
    ClientTransaction transaction = ClientTransaction.obtain(app);
    for (ClientTransactionItem item : items) {
      transaction.addTransactionItem(item);
    }
    try {
      app.scheduleTransaction(transaction);
    } catch (RemoteException e) {
      throw e.rethrowFromSystemServer();
    }
  }
}
