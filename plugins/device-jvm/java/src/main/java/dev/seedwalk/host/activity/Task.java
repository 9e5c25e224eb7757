package dev.seedwalk.host.activity;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import java.util.ArrayList;
import java.util.List;

/** A back stack. */
final class Task {
  final int id;
  final String affinity;
  Intent baseIntent;

  /** Whether it stands for the task of another app, which started an activity for a result. */
  boolean isBorrowed;

  /** From bottom to top, including those that are finishing. */
  final List<ActivityRecord> records = new ArrayList<>();

  Task(int id, ActivityRecord root) {
    this.id = id;
    affinity = root.isForeign() ? null : root.info.taskAffinity;
    baseIntent = root.intent;
  }

  /** Those that are not finishing, from bottom to top. */
  List<ActivityRecord> running() {
    List<ActivityRecord> running = new ArrayList<>(records);
    running.removeIf(record -> record.finishing);
    return running;
  }

  ActivityRecord top() {
    for (int i = records.size() - 1; i >= 0; i--) {
      if (!records.get(i).finishing) {
        return records.get(i);
      }
    }
    return null;
  }

  ActivityRecord root() {
    for (ActivityRecord record : records) {
      if (!record.finishing) {
        return record;
      }
    }
    return null;
  }

  /** The topmost instance of the same activity, or null. */
  ActivityRecord find(ActivityRecord wanted) {
    ActivityRecord found = null;
    for (ActivityRecord record : running()) {
      if (record.isSameActivityAs(wanted)) {
        found = record;
      }
    }
    return found;
  }

  List<ActivityRecord> above(ActivityRecord record) {
    List<ActivityRecord> running = running();
    return running.subList(running.indexOf(record) + 1, running.size());
  }

  boolean isSingleInstance() {
    ActivityRecord root = root();
    return root != null
        && !root.isForeign()
        && root.info.launchMode == ActivityInfo.LAUNCH_SINGLE_INSTANCE;
  }

  void push(ActivityRecord record) {
    records.remove(record);
    records.add(record);
    record.task = this;
  }
}
