package dev.seedwalk.host.activity;

import android.app.ActivityManager;
import android.app.ActivityManager.RecentTaskInfo;
import android.app.ActivityManager.RunningTaskInfo;
import android.app.IActivityClientController;
import android.app.IActivityTaskManager;
import android.app.IAppTask;
import android.app.TaskInfo;
import android.content.Context;
import android.content.IIntentSender;
import android.content.Intent;
import android.os.IBinder;
import android.os.RemoteException;
import dev.seedwalk.host.boot.Binders;
import java.util.ArrayList;
import java.util.List;

/** Answers {@code IActivityTaskManager}. */
public final class TaskService {
  private final Lifecycle lifecycle;
  private final Starter starter;
  private final IActivityClientController controller;

  private TaskService(Lifecycle lifecycle, Starter starter) {
    this.lifecycle = lifecycle;
    this.starter = starter;
    controller =
        Binders.proxy(
            IActivityClientController.class, new ActivityClientService(lifecycle, starter));
  }

  /** Makes the service available to the app. */
  public static void publish(Lifecycle lifecycle, Starter starter) {
    Binders.publish(
        Context.ACTIVITY_TASK_SERVICE,
        IActivityTaskManager.class,
        new TaskService(lifecycle, starter));
  }

  public IActivityClientController getActivityClientController() {
    return controller;
  }

  public int startActivity(Object[] call) {
    return starter.start(
        (Intent) call[3], (String) call[4], (IBinder) call[5], (String) call[6], (int) call[7]);
  }

  public int startActivityAsUser(Object[] call) {
    return startActivity(call);
  }

  public int startActivityIntentSender(Object[] call) throws RemoteException {
    Intent intent = ActivityManager.getService().getIntentForIntentSender((IIntentSender) call[1]);
    if (intent == null) {
      return ActivityManager.START_CANCELED;
    }
    Intent filled = new Intent(intent);
    if (call[3] != null) {
      filled.fillIn((Intent) call[3], 0);
    }
    return starter.start(
        filled, filled.getType(), (IBinder) call[5], (String) call[6], (int) call[7]);
  }

  public int startActivities(Object[] call) {
    Intent[] intents = (Intent[]) call[3];
    String[] types = (String[]) call[4];
    IBinder caller = (IBinder) call[5];
    for (int i = 0; i < intents.length; i++) {
      int result = starter.start(intents[i], types[i], caller, null, -1);
      if (!ActivityManager.isStartResultSuccessful(result)) {
        return result;
      }
      caller = lifecycle.tasks().top().token;
    }
    return ActivityManager.START_SUCCESS;
  }

  public List<RunningTaskInfo> getTasks(int limit) {
    List<RunningTaskInfo> infos = new ArrayList<>();
    for (Task task : lifecycle.tasks().recent()) {
      if (infos.size() < limit) {
        infos.add(describe(task, new RunningTaskInfo()));
      }
    }
    return infos;
  }

  public List<IBinder> getAppTasks() {
    List<IBinder> binders = new ArrayList<>();
    for (Task task : lifecycle.tasks().recent()) {
      binders.add(Binders.proxy(IAppTask.class, new AppTask(task)).asBinder());
    }
    return binders;
  }

  public void moveTaskToFront(Object[] call) {
    for (Task task : lifecycle.tasks().recent()) {
      if (task.id == (int) call[2]) {
        lifecycle.comeBack(task.top());
      }
    }
  }

  private static <T extends TaskInfo> T describe(Task task, T info) {
    info.taskId = task.id;
    info.baseIntent = new Intent(task.baseIntent);
    info.numActivities = task.running().size();
    info.isRunning = info.numActivities > 0;
    if (info.isRunning) {
      info.baseActivity = task.root().component();
      info.topActivity = task.top().component();
    }
    return info;
  }

  /** Answers {@code IAppTask}. */
  private final class AppTask {
    private final Task task;

    AppTask(Task task) {
      this.task = task;
    }

    public void finishAndRemoveTask() {
      lifecycle.finishAll(task.running());
      lifecycle.update();
    }

    public RecentTaskInfo getTaskInfo() {
      return describe(task, new RecentTaskInfo());
    }

    public void moveToFront() {
      lifecycle.comeBack(task.top());
    }
  }
}
