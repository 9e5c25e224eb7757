package dev.seedwalk.host.activity;

import android.content.Intent;
import android.os.IBinder;
import java.util.ArrayList;
import java.util.List;

/** The order of the app's tasks, and of the home screen among them. */
public final class Tasks {
  /** From bottom to top. */
  private final List<Task> tasks = new ArrayList<>();

  /** Stands for the launcher: whatever is beneath it is in the background. */
  private final Task home = new Task(0, new ActivityRecord(new Intent(), null, true));

  private int nextId;

  Tasks() {
    clear();
  }

  /** The record with this token, or null. */
  public ActivityRecord find(IBinder token) {
    for (Task task : tasks) {
      for (ActivityRecord record : task.records) {
        if (record.token == token) {
          return record;
        }
      }
    }
    return null;
  }

  /** Every record, from bottom to top. */
  public List<ActivityRecord> records() {
    List<ActivityRecord> all = new ArrayList<>();
    for (Task task : tasks) {
      all.addAll(task.records);
    }
    return all;
  }

  void clear() {
    tasks.clear();
    tasks.add(home);
    nextId = 1;
  }

  /** The running activities above the home screen, from top to bottom. */
  List<ActivityRecord> foreground() {
    List<ActivityRecord> found = new ArrayList<>();
    for (int i = tasks.indexOf(home) + 1; i < tasks.size(); i++) {
      for (ActivityRecord record : tasks.get(i).running()) {
        found.add(0, record);
      }
    }
    return found;
  }

  /** The activity that should be resumed, or null at the home screen. */
  ActivityRecord top() {
    for (int i = tasks.size() - 1; tasks.get(i) != home; i--) {
      ActivityRecord top = tasks.get(i).top();
      if (top != null) {
        return top;
      }
    }
    return null;
  }

  /** The tasks with a running activity, the most recent first. */
  List<Task> recent() {
    List<Task> recent = new ArrayList<>();
    for (Task task : tasks) {
      if (task.top() != null) {
        recent.add(0, task);
      }
    }
    return recent;
  }

  Task create(ActivityRecord root) {
    Task task = new Task(nextId++, root);
    tasks.add(task);
    return task;
  }

  void toFront(Task task) {
    tasks.remove(task);
    tasks.add(task);
  }

  void toBack(Task task) {
    tasks.remove(task);
    tasks.add(0, task);
  }

  void showHome() {
    toFront(home);
  }

  void remove(ActivityRecord record) {
    record.task.records.remove(record);
    if (record.task.records.isEmpty()) {
      tasks.remove(record.task);
    }
  }
}
