package dev.seedwalk.host;

import android.content.Intent;
import android.graphics.Point;
import android.graphics.Rect;
import android.util.Log;
import android.view.KeyEvent;
import dev.seedwalk.host.activity.ActivityRecord;
import dev.seedwalk.host.doors.Door;
import dev.seedwalk.host.doors.Doors;
import dev.seedwalk.host.doors.Links;
import dev.seedwalk.host.input.Keyboard;
import dev.seedwalk.host.input.Touch;
import dev.seedwalk.host.loader.Comparisons;
import dev.seedwalk.host.screen.Capture;
import dev.seedwalk.host.screen.Node;
import dev.seedwalk.host.screen.Observer;
import dev.seedwalk.host.system.work.Timers;
import dev.seedwalk.host.time.Settler;
import dev.seedwalk.host.wire.Request;
import dev.seedwalk.jdk.DeviceClock;
import java.util.function.IntConsumer;

/** Carries out the engine's commands on the phone, and looks at the screen afterwards. */
final class User {
  /** How long a screen with nothing to touch is given to turn into another. */
  private static final long PATIENCE_MILLIS = 10_000;

  /** The phone sleeps through the part of a wait that is longer than this. */
  private static final long AWAKE_MILLIS = 60_000;

  private static final int MAX_ENTRIES = 10_000;
  private static final int MAX_SNAPSHOTS = 256;

  private final Phone phone;
  private final Settler settler;
  private final Touch touch;
  private final Keyboard keyboard;
  private final Observer observer;
  private final Doors doors;
  private final boolean reportsDoors;
  private final Handles<Intent> entries = new Handles<>(MAX_ENTRIES);
  private final Handles<Phone.Saved> snapshots = new Handles<>(MAX_SNAPSHOTS);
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

  User(Phone phone, boolean reportsDoors) {
    this.phone = phone;
    this.reportsDoors = reportsDoors;
    doors = new Doors(phone.starter);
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
    return snapshots.add(phone.save());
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
    if (reportsDoors && !phone.isWorn()) {
      effects.opened = doors.newlyOpened();
    }
    return effects;
  }

  private void perform(String command, Request request) throws Refusal {
    switch (command) {
      case "click" -> touch.tap(request.point());
      case "long-click" -> touch.longPress(request.point());
      case "double-click" -> touch.doubleTap(request.point());
      case "click-and-leave" -> clickAndLeave(request.point());
      case "type" -> type(node(request), request.text());
      case "submit" -> keyboard.submit(node(request));
      case "scroll" ->
          touch.scroll(new Rect(node(request).bounds), request.number(), request.number());
      case "key" -> press(request.number());
      case "gesture" -> touch.swipe(request.point(), request.point(), request.number());
      case "wait" -> pass(request.number());
      case "rotate" -> phone.lifecycle.rotate();
      case "background" -> leaveAndReturn(() -> {});
      case "process-death" -> leaveAndReturn(phone::killProcess);
      case "deny-permissions" -> leaveAndReturn(this::revokePermissions);
      case "open" -> open(request.intent());
      case "enter" -> enter(request.text(), request.text());
      case "resend" ->
          require(phone.starter.resend(kept(entries, request)), "the activity is disabled");
      case "launch" -> launch();
      case "restart" -> restart(phone::forceStop);
      case "reinstall" -> replaceData(phone::wipe);
      case "restore" -> restore(kept(snapshots, request));
      default -> throw new Refusal("this device cannot " + command);
    }
  }

  private void type(Node field, String text) {
    Comparisons.typing(text);
    keyboard.type(field, text);
  }

  /** The clock only runs for a process, so without one the phone sleeps throughout. */
  private void pass(long millis) {
    long awake = phone.mainThread() == null ? 0 : Math.min(millis, AWAKE_MILLIS);
    settler.pass(awake, true);
    Timers.sleep(millis - awake);
  }

  private void open(Intent intent) throws Refusal {
    require(!Links.lacksFile(intent), "the file has been deleted");
    IntConsumer caller = Links.wantsResult(intent) ? result -> {} : null;
    require(
        phone.starter.startFromOutside(Links.asSent(intent), true, caller),
        "no exported activity takes the intent");
  }

  private void enter(String kind, String name) throws Refusal {
    Door door = doors.find(kind, name).orElseThrow(() -> new Refusal("that door is closed"));
    ActivityRecord left = null;
    if (door.setting() == Door.Setting.STOPPED) {
      phone.forceStop();
    } else if (door.setting() != Door.Setting.AS_IT_IS) {
      left = phone.lifecycle.goHome();
      settler.settle();
    }
    if (!phone.canGoOn()) {
      return;
    }
    // The app may have closed or changed the door as it was left.
    doors.find(kind, name).ifPresent(now -> now.enter().run());
    if (door.setting() == Door.Setting.AWAY) {
      settler.settle();
      if (phone.canGoOn() && phone.lifecycle.resumed() == null) {
        phone.lifecycle.comeBack(left);
      }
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
    if (phone.canGoOn()) {
      phone.lifecycle.comeBack(top);
    }
  }

  /** Android kills a process whose permissions are revoked. */
  private void revokePermissions() {
    phone.killProcess();
    phone.system.denyPermissions();
  }

  private void restore(Phone.Saved saved) throws Refusal {
    replaceData(() -> phone.restore(saved));
  }

  private void replaceData(Runnable replace) throws Refusal {
    doors.forget();
    restart(replace);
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
