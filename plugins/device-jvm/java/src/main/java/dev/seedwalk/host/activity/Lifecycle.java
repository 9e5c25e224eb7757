package dev.seedwalk.host.activity;

import android.app.Activity;
import android.app.Instrumentation.ActivityResult;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Bundle;
import dev.seedwalk.host.activity.ActivityRecord.State;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.window.Display;
import java.util.ArrayList;
import java.util.List;

/**
 * Brings the activities to the states that the order of the tasks calls for, in Android's order:
 * the old one pauses, the new one resumes, and only when the app is idle is the old one stopped.
 */
public final class Lifecycle {
  /** The rest of the device, as far as activities need it. */
  public interface Surroundings {
    /** Starts the app's process unless it is running. */
    void ensureProcess();

    /** Which activities are visible, or which is resumed, or the display, may have changed. */
    void refreshWindows();

    /** An activity of the app has resumed, or has passed straight on to another. */
    void resumed(ActivityRecord record);

    /** What another app's activity returns. */
    ActivityResult answer(Intent intent, int requestCode);
  }

  private final Tasks tasks = new Tasks();
  private final Display display;
  private final Surroundings surroundings;

  /** The one activity that is resumed or pausing, or null. */
  private ActivityRecord front;

  public Lifecycle(Display display, Surroundings surroundings) {
    this.display = display;
    this.surroundings = surroundings;
  }

  public Tasks tasks() {
    return tasks;
  }

  /** The app's resumed activity, or null. */
  public ActivityRecord resumed() {
    return front != null && front.state == State.RESUMED && !front.isForeign() ? front : null;
  }

  /** The Home key. Returns what to give {@link #comeBack}. */
  public ActivityRecord goHome() {
    ActivityRecord top = tasks.top();
    tasks.showHome();
    update();
    return top;
  }

  /** Picks the activity's task from the list of recent ones. Returns false if it has gone. */
  public boolean comeBack(ActivityRecord record) {
    if (record == null || record.task.top() == null) {
      return false;
    }
    tasks.toFront(record.task);
    update();
    return true;
  }

  /** The user turned the device. */
  public void rotate() {
    display.turn();
    update();
  }

  /** Forgets every task, as a forced stop does. */
  public void clear() {
    tasks.clear();
    front = null;
  }

  /** The process has gone. Only stopped activities, which saved their state, can come back. */
  public void processDied() {
    for (ActivityRecord record : tasks.records()) {
      if (record.finishing || record.isForeign() || record.hasInstance() && !record.hasSavedState) {
        record.finishing = true;
        tasks.remove(record);
      }
      record.state = State.NONE;
      record.visible = false;
    }
    front = null;
  }

  /** Whether an activity of another app is in front. */
  public boolean isForeignInFront() {
    return front != null && front.isForeign();
  }

  /** Lets the other app's activity that is in front finish. */
  public void finishForeignActivity() {
    ActivityResult result = surroundings.answer(front.intent, front.requestCode);
    if (result == null) {
      finish(front, Activity.RESULT_CANCELED, null);
    } else {
      finish(front, result.getResultCode(), result.getResultData());
    }
    update();
  }

  /** Marks the activity as finishing; {@link #update} acts on it. */
  void finish(ActivityRecord record, int resultCode, Intent resultData) {
    if (!record.finishing) {
      record.finishing = true;
      record.returnResult(resultCode, Binders.copy(resultData, Intent.CREATOR));
    }
  }

  void finishAll(List<ActivityRecord> records) {
    for (int i = records.size() - 1; i >= 0; i--) {
      finish(records.get(i), Activity.RESULT_CANCELED, null);
    }
  }

  void reportResumed(ActivityRecord record) {
    surroundings.resumed(record);
  }

  void paused(ActivityRecord record) {
    if (record.state == State.PAUSING) {
      record.state = State.PAUSED;
      front = null;
      update();
    }
  }

  void stopped(ActivityRecord record, Bundle state) {
    if (record.state == State.STOPPED) {
      record.savedState = Binders.copy(state, Bundle.CREATOR);
      record.hasSavedState = true;
    }
  }

  void idle(ActivityRecord record) {
    if (!record.idle && record.state == State.RESUMED) {
      Transactions.entered(record);
    }
    record.idle = true;
    update();
  }

  void destroyed(ActivityRecord record) {
    tasks.remove(record);
    surroundings.refreshWindows();
  }

  /** Takes the next steps towards the wanted states. The app's replies bring it back here. */
  public void update() {
    ActivityRecord top = tasks.top();
    if (front != null && front != top && front.state == State.RESUMED) {
      pauseFront();
    }
    if (front == null || front.state == State.RESUMED) {
      List<ActivityRecord> visible = visibleRecords();
      orient(visible);
      for (ActivityRecord record : tasks.records()) {
        record.visible = visible.contains(record);
      }
      for (ActivityRecord record : visible) {
        show(record, record == top);
      }
      retire(top == null || top.idle || top.isForeign());
    }
    surroundings.refreshWindows();
  }

  private void pauseFront() {
    if (front.isForeign()) {
      front.state = State.NONE;
      front = null;
      return;
    }
    Transactions.deliverResults(front);
    front.state = State.PAUSING;
    Transactions.setTopResumed(front, false);
    Transactions.pause(front);
    front.userLeaving = true;
  }

  private List<ActivityRecord> visibleRecords() {
    List<ActivityRecord> visible = new ArrayList<>();
    for (ActivityRecord record : tasks.foreground()) {
      visible.add(record);
      if (record.occludes) {
        break;
      }
    }
    return visible;
  }

  private void orient(List<ActivityRecord> visible) {
    for (ActivityRecord record : visible) {
      boolean defers =
          record.orientation == ActivityInfo.SCREEN_ORIENTATION_BEHIND
              || !record.occludes
                  && record.orientation == ActivityInfo.SCREEN_ORIENTATION_UNSPECIFIED;
      if (!defers || record == visible.get(visible.size() - 1)) {
        if (display.orient(record.orientation)) {
          surroundings.ensureProcess();
          Transactions.configure(display.configuration());
        }
        return;
      }
    }
  }

  private void show(ActivityRecord record, boolean resume) {
    if (record.isForeign()) {
      if (resume) {
        record.state = State.RESUMED;
        front = record;
      }
      return;
    }
    boolean wasResumed = record.state == State.RESUMED;
    if (!record.hasInstance()) {
      surroundings.ensureProcess();
      record.config = display.configuration();
      Transactions.launch(record, record.config, resume);
    } else if (!reconfigure(record, resume)) {
      bringForward(record, resume);
    }
    record.state = resume ? State.RESUMED : State.PAUSED;
    record.hasSavedState = false;
    if (resume && !wasResumed) {
      front = record;
      record.idle = false;
      Transactions.setTopResumed(record, true);
    }
  }

  private static void bringForward(ActivityRecord record, boolean resume) {
    if (resume) {
      Transactions.deliverResults(record);
      Transactions.deliverIntents(record);
      if (record.state != State.RESUMED) {
        Transactions.resume(record);
      }
    } else if (record.state == State.STOPPED) {
      Transactions.start(record);
    }
  }

  /** Tells the activity of a new configuration. Returns true if that took a new instance. */
  private boolean reconfigure(ActivityRecord record, boolean resume) {
    Configuration config = display.configuration();
    int changes = record.config.diff(config) & ~ActivityInfo.CONFIG_WINDOW_CONFIGURATION;
    record.config = config;
    if ((changes & ~record.info.getRealConfigChanged()) != 0) {
      Transactions.relaunch(record, config, changes, resume);
      return true;
    }
    if (changes != 0) {
      Transactions.configure(record, config);
    }
    return false;
  }

  private void retire(boolean appIsIdle) {
    for (ActivityRecord record : tasks.records()) {
      if (record.visible || record.state == State.DESTROYING) {
        continue;
      }
      boolean due = record.state != State.PAUSED || appIsIdle;
      if (due && record.state == State.PAUSED && record.keepsNoHistory()) {
        finish(record, Activity.RESULT_CANCELED, null);
      }
      if (record.finishing && record.state == State.NONE) {
        tasks.remove(record);
      } else if (record.finishing && due) {
        record.state = State.DESTROYING;
        Transactions.destroy(record);
      } else if (record.state == State.PAUSED && due) {
        record.state = State.STOPPED;
        Transactions.stop(record);
      }
    }
  }
}
