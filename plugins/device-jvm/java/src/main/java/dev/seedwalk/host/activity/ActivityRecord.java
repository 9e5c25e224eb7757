package dev.seedwalk.host.activity;

import android.app.Activity;
import android.app.ResultInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;
import com.android.internal.content.ReferrerIntent;
import dev.seedwalk.host.boot.Binders;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** The system's record of one activity, which outlives its instances and its process. */
public final class ActivityRecord {
  enum State {
    /** There is no instance. */
    NONE,
    RESUMED,
    PAUSING,
    /** Visible without being in front, or waiting to be stopped. */
    PAUSED,
    STOPPED,
    DESTROYING
  }

  /** Not a {@link Binder}, which the app would take for the token of an embedded activity. */
  final IBinder token = Binders.proxy(IBinder.class, new Object());

  final Intent intent;

  /** Null for an activity of another app. */
  final ActivityInfo info;

  final List<ResultInfo> results = new ArrayList<>();
  final List<ReferrerIntent> newIntents = new ArrayList<>();

  Task task;
  State state = State.NONE;
  boolean finishing;
  boolean visible;
  boolean occludes;

  /** Whether the looper has run dry since it was resumed. Only then are others stopped. */
  boolean idle;

  boolean userLeaving = true;
  int orientation;
  Bundle savedState;
  boolean hasSavedState;
  Configuration config;

  /** The package that started it. */
  String referrer;

  ActivityRecord resultTo;
  String resultWho;
  int requestCode = -1;

  /** Another app that waits for the result's code, or null. */
  IntConsumer outsideCaller;

  ActivityRecord(Intent intent, ActivityInfo info, boolean occludes) {
    this.intent = intent;
    this.info = info;
    this.occludes = occludes;
    orientation = info == null ? ActivityInfo.SCREEN_ORIENTATION_BEHIND : info.screenOrientation;
  }

  public IBinder token() {
    return token;
  }

  /** The intent that started it. */
  public Intent intent() {
    return intent;
  }

  /** The activity's class, which for an alias is that of its target. */
  public String className() {
    return info.targetActivity != null ? info.targetActivity : info.name;
  }

  /** Whether its windows show. */
  public boolean isVisible() {
    return visible;
  }

  boolean isForeign() {
    return info == null;
  }

  boolean hasInstance() {
    return state != State.NONE && state != State.DESTROYING;
  }

  boolean isSameActivityAs(ActivityRecord other) {
    return !isForeign() && !other.isForeign() && className().equals(other.className());
  }

  ComponentName component() {
    return isForeign() ? intent.getComponent() : new ComponentName(info.packageName, info.name);
  }

  boolean hasFlag(int intentFlag) {
    return (intent.getFlags() & intentFlag) != 0;
  }

  boolean keepsNoHistory() {
    return !isForeign()
        && (hasFlag(Intent.FLAG_ACTIVITY_NO_HISTORY)
            || (info.flags & ActivityInfo.FLAG_NO_HISTORY) != 0);
  }

  /** Queues the result for whoever asked for it, once. */
  void returnResult(int code, Intent data) {
    if (resultTo != null) {
      resultTo.results.add(new ResultInfo(resultWho, requestCode, code, data, new Binder()));
      resultTo = null;
    }
    IntConsumer caller = outsideCaller;
    outsideCaller = null;
    if (caller != null) {
      caller.accept(code);
    }
  }

  void cancelResult() {
    returnResult(Activity.RESULT_CANCELED, null);
  }
}
