package dev.seedwalk.host;

import android.content.Intent;
import android.graphics.Point;
import android.graphics.Rect;
import android.util.Log;
import android.view.KeyEvent;
import dev.seedwalk.host.activity.ActivityRecord;
import dev.seedwalk.host.input.Keyboard;
import dev.seedwalk.host.input.Touch;
import dev.seedwalk.host.screen.Capture;
import dev.seedwalk.host.screen.Node;
import dev.seedwalk.host.screen.Observer;
import dev.seedwalk.host.time.Settler;
import dev.seedwalk.host.wire.Request;
import dev.seedwalk.jdk.DeviceClock;

/** Carries out the engine's commands on the phone, and looks at the screen afterwards. */
final class User {
  /** How long a screen with nothing to touch is given to turn into another. */
  private static final long PATIENCE_MILLIS = 10_000;

  private static final int MAX_ENTRIES = 10_000;
  private static final int MAX_SNAPSHOTS = 256;

  private final Phone phone;
  private final Settler settler;
  private final Touch touch;
  private final Keyboard keyboard;
  private final Observer observer;
  private final Handles<Intent> entries = new Handles<>(MAX_ENTRIES);
  private final Handles<Object> snapshots = new Handles<>(MAX_SNAPSHOTS);
  private Capture screen = new Capture();
  private ActivityRecord entered;
  private long entry;
  private long lookingNanos;

  /** A command that cannot be carried out. Nothing has been done. */
  private static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
      super(reason);
    }
  }

  User(Phone phone) {
    this.phone = phone;
    settler = phone.settler;
    touch = new Touch(phone.windows, settler);
    keyboard = new Keyboard(phone.windows, settler);
    observer = new Observer(phone.display, phone.windows);
  }

  /** The screen after the last step. */
  Capture screen() {
    return screen;
  }

  /** Saves the app's data, and returns the handle that restores it. */
  long snapshot() {
    return snapshots.add(phone.system.save());
  }

  Effects step(String command, Request request) {
    Effects effects = phone.beginStep();
    long start = System.nanoTime();
    lookingNanos = 0;
    try {
      perform(command, request);
      effects.unsettled = !settler.settle();
      look();
      waitForSomethingToDo(effects);
    } catch (Refusal refusal) {
      effects.refused = refusal.getMessage();
    }
    ActivityRecord front = phone.lifecycle.resumed();
    if (front != null && front != entered) {
      entered = front;
      entry = entries.add(front.intent());
    }
    effects.entry = front == null ? null : entry;
    effects.appNanos = System.nanoTime() - start - lookingNanos;
    return effects;
  }

  private void perform(String command, Request request) throws Refusal {
    switch (command) {
      case "click" -> touch.tap(request.point());
      case "long-click" -> touch.longPress(request.point());
      case "double-click" -> touch.doubleTap(request.point());
      case "click-and-leave" -> clickAndLeave(request.point());
      case "type" -> keyboard.type(node(request), request.text());
      case "submit" -> keyboard.submit(node(request));
      case "scroll" ->
          touch.scroll(new Rect(node(request).bounds), request.number(), request.number());
      case "key" -> press(request.number());
      case "gesture" -> touch.swipe(request.point(), request.point(), request.number());
      case "wait" -> settler.pass(request.number(), true);
      case "rotate" -> phone.lifecycle.rotate();
      case "background" -> leaveAndReturn(() -> {});
      case "process-death" -> leaveAndReturn(phone::killProcess);
      case "deny-permissions" -> leaveAndReturn(this::revokePermissions);
      case "open" ->
          require(
              phone.starter.startFromOutside(request.intent(), true),
              "no exported activity takes the intent");
      case "resend" ->
          require(phone.starter.resend(kept(entries, request)), "the activity is disabled");
      case "launch" -> launch();
      case "restart" -> restart(phone::forceStop);
      case "reinstall" -> restart(phone::wipe);
      case "restore" -> restore(kept(snapshots, request));
      default -> throw new Refusal("this device cannot " + command);
    }
  }

  private void press(int key) {
    if (key == KeyEvent.KEYCODE_HOME) {
      phone.lifecycle.goHome();
    } else {
      keyboard.press(key);
    }
  }

  private void clickAndLeave(Point at) {
    touch.tap(at);
    leaveAndReturn(() -> {});
  }

  private void leaveAndReturn(Runnable meanwhile) {
    ActivityRecord top = phone.lifecycle.goHome();
    settler.settle();
    meanwhile.run();
    if (!phone.isWorn() && !phone.hasFailed()) {
      phone.lifecycle.comeBack(top);
    }
  }

  /** Android kills a process whose permissions are revoked. */
  private void revokePermissions() {
    phone.killProcess();
    phone.system.denyPermissions();
  }

  private void restore(Object saved) throws Refusal {
    restart(
        () -> {
          phone.forceStop();
          phone.system.restore(saved);
        });
  }

  private void restart(Runnable stop) throws Refusal {
    stop.run();
    screen = new Capture();
    if (!phone.isWorn()) {
      launch();
    }
  }

  private void launch() throws Refusal {
    require(phone.starter.launch(), "the app has no launcher activity");
  }

  private void waitForSomethingToDo(Effects effects) {
    long end = DeviceClock.uptimeMillis() + PATIENCE_MILLIS;
    while (!screen.activity.isEmpty() && !screen.offersAnything() && !effects.unsettled) {
      long wait = settler.untilNextEvent();
      if (wait > end - DeviceClock.uptimeMillis()) {
        return;
      }
      settler.pass(wait, true);
      effects.unsettled = !settler.settle();
      look();
    }
  }

  private void look() {
    ActivityRecord front = phone.lifecycle.resumed();
    Capture capture = new Capture();
    long start = System.nanoTime();
    if (front != null) {
      settler.onMain(
          () -> {
            try {
              observer.capture(front, capture);
            } catch (RuntimeException | LinkageError e) {
              // Without a tool looking, this code of the app would not have run at all.
              Log.w("Seedwalk", "The screen could only be read in part", e);
            }
          });
    }
    lookingNanos += System.nanoTime() - start;
    screen = phone.mainThread() == null ? new Capture() : capture;
  }

  private Node node(Request request) throws Refusal {
    int index = request.number();
    require(index >= 0 && index < screen.nodes.size(), "the screen has no such node");
    return screen.nodes.get(index);
  }

  private static <T> T kept(Handles<T> handles, Request request) throws Refusal {
    T value = handles.get(request.handle());
    require(value != null, "the handle has expired");
    return value;
  }

  private static void require(boolean condition, String otherwise) throws Refusal {
    if (!condition) {
      throw new Refusal(otherwise);
    }
  }
}
