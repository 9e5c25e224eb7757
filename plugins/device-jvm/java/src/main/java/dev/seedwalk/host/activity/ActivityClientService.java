package dev.seedwalk.host.activity;

import android.app.Activity;
import android.app.IRequestFinishCallback;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Answers {@code IActivityClientController}: what an activity tells and asks the system. */
final class ActivityClientService {
  private static final int FINISH_TASK_WITH_ROOT_ACTIVITY = 1;
  private static final int FINISH_TASK_WITH_ACTIVITY = 2;

  private final Lifecycle lifecycle;
  private final Starter starter;
  private final Tasks tasks;

  ActivityClientService(Lifecycle lifecycle, Starter starter) {
    this.lifecycle = lifecycle;
    this.starter = starter;
    tasks = lifecycle.tasks();
  }

  public void activityIdle(IBinder token) {
    with(token, lifecycle::idle);
  }

  public void activityResumed(IBinder token) {
    with(token, lifecycle::reportResumed);
  }

  public void activityPaused(IBinder token) {
    with(token, lifecycle::paused);
  }

  public void activityStopped(IBinder token, Bundle state) {
    with(token, record -> lifecycle.stopped(record, state));
  }

  public void activityDestroyed(IBinder token) {
    with(token, lifecycle::destroyed);
  }

  public boolean finishActivity(IBinder token, int code, Intent data, int finishTask) {
    change(
        token,
        record -> {
          boolean wholeTask =
              finishTask == FINISH_TASK_WITH_ACTIVITY
                  || finishTask == FINISH_TASK_WITH_ROOT_ACTIVITY;
          boolean isRoot = record == record.task.root();
          lifecycle.finish(record, code, data);
          if (wholeTask && (isRoot || finishTask == FINISH_TASK_WITH_ACTIVITY)) {
            lifecycle.finishAll(record.task.running());
          }
        });
    return true;
  }

  public boolean finishActivityAffinity(IBinder token) {
    return change(
        token,
        record -> {
          List<ActivityRecord> running = record.task.running();
          for (int i = running.indexOf(record); i >= 0; i--) {
            ActivityRecord below = running.get(i);
            if (below.isForeign()
                || !Objects.equals(below.info.taskAffinity, record.info.taskAffinity)) {
              break;
            }
            lifecycle.finish(below, Activity.RESULT_CANCELED, null);
          }
        });
  }

  public void finishSubActivity(IBinder token, String resultWho, int requestCode) {
    change(
        token,
        caller -> {
          for (ActivityRecord record : tasks.records()) {
            if (record.resultTo == caller
                && record.requestCode == requestCode
                && Objects.equals(record.resultWho, resultWho)) {
              lifecycle.finish(record, Activity.RESULT_CANCELED, null);
            }
          }
        });
  }

  /** Since Android 12, Back leaves the launcher's activity alive in the background. */
  public void onBackPressed(IBinder token, IRequestFinishCallback callback) throws RemoteException {
    ActivityRecord record = tasks.find(token);
    if (record != null
        && record == record.task.root()
        && Intent.ACTION_MAIN.equals(record.intent.getAction())
        && record.intent.hasCategory(Intent.CATEGORY_LAUNCHER)) {
      moveActivityTaskToBack(token, true);
    } else {
      callback.requestFinish();
    }
  }

  public boolean moveActivityTaskToBack(IBinder token, boolean nonRoot) {
    return getTaskForActivity(token, !nonRoot) >= 0
        && change(token, record -> tasks.toBack(record.task));
  }

  public boolean shouldUpRecreateTask(IBinder token, String affinity) {
    ActivityRecord record = tasks.find(token);
    return record == null || record.task.affinity == null || !record.task.affinity.equals(affinity);
  }

  public boolean navigateUpTo(IBinder token, Intent up, String type, int code, Intent data) {
    ActivityRecord record = tasks.find(token);
    if (record == null || record.finishing) {
      return false;
    }
    List<ActivityRecord> running = record.task.running();
    int from = running.indexOf(record);
    int parent = from - 1;
    while (parent >= 0 && !Objects.equals(running.get(parent).component(), up.getComponent())) {
      parent--;
    }
    lifecycle.finish(record, code, data);
    if (parent < 0) {
      lifecycle.update();
      return false;
    }
    lifecycle.finishAll(running.subList(parent + 1, from));
    // A standard parent is created anew, unless the intent itself asked to clear down to it.
    boolean keep =
        running.get(parent).info.launchMode != ActivityInfo.LAUNCH_MULTIPLE
            || (up.getFlags() & Intent.FLAG_ACTIVITY_CLEAR_TOP) != 0;
    int flags = Intent.FLAG_ACTIVITY_CLEAR_TOP | (keep ? Intent.FLAG_ACTIVITY_SINGLE_TOP : 0);
    starter.start(new Intent(up).addFlags(flags), type, running.get(parent).token, null, -1);
    return true;
  }

  public int getTaskForActivity(IBinder token, boolean onlyRoot) {
    ActivityRecord record = tasks.find(token);
    if (record == null) {
      return -1;
    }
    List<ActivityRecord> all = record.task.records;
    ActivityRecord root = record.task.root();
    boolean isRoot = root == null || all.indexOf(record) <= all.indexOf(root);
    return isRoot || !onlyRoot ? record.task.id : -1;
  }

  public boolean isTopOfTask(IBinder token) {
    ActivityRecord record = tasks.find(token);
    return record != null && record == record.task.top();
  }

  public boolean willActivityBeVisible(IBinder token) {
    ActivityRecord record = tasks.find(token);
    return record != null
        && !record.finishing
        && record.task.above(record).stream().noneMatch(above -> above.occludes);
  }

  public ComponentName getCallingActivity(IBinder token) {
    ActivityRecord record = tasks.find(token);
    if (record != null && record.outsideCaller != null) {
      return new ComponentName(Starter.OUTSIDE, Starter.OUTSIDE + ".Main");
    }
    return record == null || record.resultTo == null ? null : record.resultTo.component();
  }

  public String getCallingPackage(IBinder token) {
    ComponentName caller = getCallingActivity(token);
    return caller == null ? null : caller.getPackageName();
  }

  public void setRequestedOrientation(IBinder token, int orientation) {
    change(token, record -> record.orientation = orientation);
  }

  public int getRequestedOrientation(IBinder token) {
    ActivityRecord record = tasks.find(token);
    return record == null ? ActivityInfo.SCREEN_ORIENTATION_UNSPECIFIED : record.orientation;
  }

  private boolean with(IBinder token, Consumer<ActivityRecord> action) {
    ActivityRecord record = tasks.find(token);
    if (record != null) {
      action.accept(record);
    }
    return record != null;
  }

  private boolean change(IBinder token, Consumer<ActivityRecord> action) {
    return with(token, action.andThen(record -> lifecycle.update()));
  }
}
