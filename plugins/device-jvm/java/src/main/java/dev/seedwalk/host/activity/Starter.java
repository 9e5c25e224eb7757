package dev.seedwalk.host.activity;

import static android.content.Intent.FLAG_ACTIVITY_CLEAR_TASK;
import static android.content.Intent.FLAG_ACTIVITY_CLEAR_TOP;
import static android.content.Intent.FLAG_ACTIVITY_FORWARD_RESULT;
import static android.content.Intent.FLAG_ACTIVITY_MULTIPLE_TASK;
import static android.content.Intent.FLAG_ACTIVITY_NEW_DOCUMENT;
import static android.content.Intent.FLAG_ACTIVITY_NEW_TASK;
import static android.content.Intent.FLAG_ACTIVITY_NO_USER_ACTION;
import static android.content.Intent.FLAG_ACTIVITY_REORDER_TO_FRONT;
import static android.content.Intent.FLAG_ACTIVITY_RESET_TASK_IF_NEEDED;
import static android.content.Intent.FLAG_ACTIVITY_SINGLE_TOP;
import static android.content.pm.ActivityInfo.LAUNCH_MULTIPLE;
import static android.content.pm.ActivityInfo.LAUNCH_SINGLE_INSTANCE;
import static android.content.pm.ActivityInfo.LAUNCH_SINGLE_INSTANCE_PER_TASK;
import static android.content.pm.ActivityInfo.LAUNCH_SINGLE_TASK;
import static android.content.pm.ActivityInfo.LAUNCH_SINGLE_TOP;

import android.app.ActivityManager;
import android.content.ComponentName;
import android.content.Intent;
import android.os.IBinder;
import com.android.internal.content.ReferrerIntent;
import dev.seedwalk.host.boot.Binders;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Decides which task an intent goes to, and whether to a new activity: launch modes and flags. */
public final class Starter {
  static final String OUTSIDE = "com.android.launcher3";

  private final Lifecycle lifecycle;
  private final Tasks tasks;
  private final Resolver resolver;
  private final String appPackage;
  private final Consumer<Intent> outgoing;

  /** {@code outgoing} hears of each intent that is meant for another app. */
  public Starter(Lifecycle lifecycle, String appPackage, Consumer<Intent> outgoing) {
    this.lifecycle = lifecycle;
    this.appPackage = appPackage;
    this.outgoing = outgoing;
    tasks = lifecycle.tasks();
    resolver = new Resolver(appPackage);
  }

  /** A tap on the app's icon. Returns false if it has none. */
  public boolean launch() {
    Intent intent = resolver.launcherIntent();
    return intent != null && startFromOutside(intent, false, null);
  }

  /** The activity of the app's icon, or null. */
  public ComponentName launcherActivity() {
    Intent intent = resolver.launcherIntent();
    return intent == null ? null : intent.getComponent();
  }

  /**
   * Starts one of the app's activities as another app would. Returns false if none matches.
   *
   * @param caller hears the result's code; null if no result is wanted
   */
  public boolean startFromOutside(Intent intent, boolean exportedOnly, IntConsumer caller) {
    Intent sent = new Intent(intent).addFlags(FLAG_ACTIVITY_NEW_TASK);
    ActivityRecord record = resolver.resolve(sent, sent.getType());
    if (record == null || record.isForeign() || exportedOnly && !record.info.exported) {
      return false;
    }
    record.referrer = OUTSIDE;
    record.outsideCaller = caller;
    if (caller == null || ownsTask(record)) {
      place(record, null);
    } else {
      // It would be in the caller's task, which the app's icon does not lead to.
      tasks.create(record).push(record);
      record.task.isBorrowed = true;
    }
    lifecycle.update();
    return true;
  }

  /** Sends an intent again as if the activity in front had. Returns false if nothing matches. */
  public boolean resend(Intent intent) {
    ActivityRecord top = tasks.top();
    Intent again = new Intent(intent);
    again.removeFlags(FLAG_ACTIVITY_FORWARD_RESULT);
    int result = start(again, again.getType(), top == null ? null : top.token, null, -1);
    return ActivityManager.isStartResultSuccessful(result);
  }

  /** A request from the app. Returns one of {@code ActivityManager.START_*}. */
  public int start(Intent sent, String type, IBinder caller, String resultWho, int requestCode) {
    Intent intent = Binders.copy(sent, Intent.CREATOR);
    ActivityRecord source = tasks.find(caller);
    ActivityRecord record = resolver.resolve(intent, type);
    boolean leaves = record == null || record.isForeign() || Resolver.isChooser(intent);
    if (leaves && !Resolver.isPermissionRequest(intent)) {
      outgoing.accept(sent);
    }
    if (record == null) {
      return intent.getComponent() == null
          ? ActivityManager.START_INTENT_NOT_RESOLVED
          : ActivityManager.START_CLASS_NOT_FOUND;
    }
    record.referrer = appPackage;
    if (source != null && record.hasFlag(FLAG_ACTIVITY_FORWARD_RESULT)) {
      if (requestCode >= 0) {
        return ActivityManager.START_FORWARD_AND_REQUEST_CONFLICT;
      }
      expectResult(record, source.resultTo, source.resultWho, source.requestCode);
      record.outsideCaller = source.outsideCaller;
      source.resultTo = null;
      source.outsideCaller = null;
    } else if (source != null && requestCode >= 0 && !source.finishing) {
      expectResult(record, source, resultWho, requestCode);
    }
    if (record.hasFlag(FLAG_ACTIVITY_NEW_TASK)) {
      record.cancelResult();
    }
    if (lifecycle.resumed() != null) {
      lifecycle.resumed().userLeaving = !record.hasFlag(FLAG_ACTIVITY_NO_USER_ACTION);
    }
    place(record, source);
    lifecycle.update();
    return ActivityManager.START_SUCCESS;
  }

  private static void expectResult(ActivityRecord record, ActivityRecord to, String who, int code) {
    record.resultTo = to;
    record.resultWho = who;
    record.requestCode = code;
  }

  private void place(ActivityRecord record, ActivityRecord source) {
    if (record.isForeign()) {
      // It returns by itself before the user can act, so its task does not matter.
      ActivityRecord top = tasks.top();
      (top == null ? tasks.create(record) : top.task).push(record);
      return;
    }
    boolean newTask =
        source == null
            || source.finishing && source.task.top() == null
            || source.task.isSingleInstance()
            || record.hasFlag(FLAG_ACTIVITY_NEW_TASK | FLAG_ACTIVITY_NEW_DOCUMENT)
            || ownsTask(record);
    // An activity that owes a result stays in the caller's task, whatever its launch mode.
    newTask &= record.resultTo == null || source == null;
    Task task = newTask ? reusableTask(record) : source.task;
    if (task == null) {
      tasks.create(record).push(record);
      return;
    }
    tasks.toFront(task);
    if (!reuseActivity(record, task, newTask)) {
      task.push(record);
    }
  }

  private Task reusableTask(ActivityRecord record) {
    if (record.hasFlag(FLAG_ACTIVITY_MULTIPLE_TASK) && !ownsTask(record)) {
      return null;
    }
    List<Task> recent = tasks.recent();
    recent.removeIf(task -> task.isBorrowed);
    boolean isDocument = record.hasFlag(FLAG_ACTIVITY_NEW_DOCUMENT) && !ownsTask(record);
    for (Task task : recent) {
      if (task.root().isSameActivityAs(record)
          && (!isDocument || task.baseIntent.filterEquals(record.intent))) {
        return task;
      }
    }
    int mode = record.info.launchMode;
    if (isDocument || mode == LAUNCH_SINGLE_INSTANCE || mode == LAUNCH_SINGLE_INSTANCE_PER_TASK) {
      return null;
    }
    for (Task task : recent) {
      if (task.affinity != null
          && task.affinity.equals(record.info.taskAffinity)
          && !task.isSingleInstance()) {
        return task;
      }
    }
    return null;
  }

  /** Clears what the flags say. Returns true if the task already has the activity to show. */
  private boolean reuseActivity(ActivityRecord record, Task task, boolean newTask) {
    if (newTask && record.hasFlag(FLAG_ACTIVITY_CLEAR_TASK)) {
      lifecycle.finishAll(task.running());
      task.baseIntent = record.intent;
      return false;
    }
    int mode = record.info.launchMode;
    boolean singleTop = mode == LAUNCH_SINGLE_TOP || record.hasFlag(FLAG_ACTIVITY_SINGLE_TOP);
    ActivityRecord existing = task.find(record);
    if (existing != null
        && (record.hasFlag(FLAG_ACTIVITY_CLEAR_TOP) || newTask && ownsTask(record))) {
      lifecycle.finishAll(task.above(existing));
      if (mode == LAUNCH_MULTIPLE && !singleTop) {
        lifecycle.finishAll(List.of(existing));
        return false;
      }
      return redirect(record, existing);
    }
    if (existing != null && !newTask && record.hasFlag(FLAG_ACTIVITY_REORDER_TO_FRONT)) {
      task.push(existing);
      return redirect(record, existing);
    }
    if (existing != null && existing == task.top() && singleTop && record.resultTo == null) {
      return redirect(record, existing);
    }
    // Asking for a task that exists only brings it forward.
    return newTask
        && (record.hasFlag(FLAG_ACTIVITY_RESET_TASK_IF_NEEDED)
            || record.intent.filterEquals(task.baseIntent));
  }

  private static boolean redirect(ActivityRecord record, ActivityRecord existing) {
    existing.newIntents.add(new ReferrerIntent(record.intent, record.referrer));
    record.cancelResult();
    return true;
  }

  private static boolean ownsTask(ActivityRecord record) {
    int mode = record.info.launchMode;
    return mode == LAUNCH_SINGLE_TASK
        || mode == LAUNCH_SINGLE_INSTANCE
        || mode == LAUNCH_SINGLE_INSTANCE_PER_TASK;
  }
}
