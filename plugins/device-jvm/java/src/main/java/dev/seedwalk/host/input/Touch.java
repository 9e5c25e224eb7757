package dev.seedwalk.host.input;

import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCHABLE;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCH_MODAL;
import static android.view.WindowManager.LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH;

import android.graphics.Point;
import android.graphics.Rect;
import android.view.InputDevice;
import android.view.InputEvent;
import android.view.MotionEvent;
import android.view.ViewConfiguration;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.time.Settler;
import dev.seedwalk.host.window.WindowState;
import dev.seedwalk.host.window.Windows;
import dev.seedwalk.jdk.DeviceClock;
import java.util.List;

/** A finger on the display. Its events take the framework's whole input path. */
public final class Touch {
  private static final long TAP_MILLIS = 30;
  private static final long DRAG_MILLIS = 48;
  private static final long SLOW_MILLIS = 1_000;

  /** A finger that rests this long before it lifts has no speed left, so nothing is flung. */
  private static final long REST_MILLIS = 250;

  /** The first move is short, as a pager only starts to follow the finger after it. */
  private static final int[] STROKE_PERCENTAGES = {12, 25, 60, 100};

  private final Windows windows;
  private final Settler settler;
  private WindowState target;
  private long downTime;

  public Touch(Windows windows, Settler settler) {
    this.windows = windows;
    this.settler = settler;
  }

  public void tap(Point at) {
    down(at);
    settler.pass(TAP_MILLIS, false);
    send(MotionEvent.ACTION_UP, at);
  }

  /** Two taps that wait in the input queue together, as they do while the main thread is busy. */
  public void doubleTap(Point at) {
    down(at);
    settler.pass(TAP_MILLIS * 4, false);
    long now = DeviceClock.uptimeMillis();
    if (target != null) {
      InputEvent firstUp = event(MotionEvent.ACTION_UP, at, now - TAP_MILLIS * 3);
      downTime = now - TAP_MILLIS;
      InputEvent secondDown = event(MotionEvent.ACTION_DOWN, at, downTime);
      deliver(settler, target, firstUp, secondDown, event(MotionEvent.ACTION_UP, at, now));
    }
  }

  public void longPress(Point at) {
    down(at);
    settler.pass(ViewConfiguration.getLongPressTimeout() * 2L, true);
    send(MotionEvent.ACTION_UP, at);
  }

  /**
   * A straight stroke that lifts while still moving, or a press if the points are the same. A slow
   * one holds still for the first half, and so picks up what can be dragged.
   */
  public void swipe(Point from, Point to, long millis) {
    long held = millis >= SLOW_MILLIS ? millis / 2 : 0;
    down(from);
    settler.pass(held, true);
    stroke(from, to, millis - held, held > 0);
    send(MotionEvent.ACTION_UP, to);
  }

  /** Drags across most of {@code area}, against the direction (dx, dy) of the wanted content. */
  public void scroll(Rect area, int dx, int dy) {
    int reachX = dx * area.width() * 2 / 5;
    int reachY = dy * area.height() * 2 / 5;
    Point to = new Point(area.centerX() - reachX, area.centerY() - reachY);
    Point from = new Point(area.centerX() + reachX, area.centerY() + reachY);
    down(from);
    stroke(from, to, DRAG_MILLIS, false);
    settler.pass(REST_MILLIS, false);
    send(MotionEvent.ACTION_MOVE, to);
    send(MotionEvent.ACTION_UP, to);
  }

  private void stroke(Point from, Point to, long millis, boolean frames) {
    for (int percent : STROKE_PERCENTAGES) {
      settler.pass(millis / STROKE_PERCENTAGES.length, frames);
      int x = from.x + (to.x - from.x) * percent / 100;
      int y = from.y + (to.y - from.y) * percent / 100;
      if (!from.equals(to)) {
        send(MotionEvent.ACTION_MOVE, new Point(x, y));
      }
    }
  }

  private void down(Point at) {
    downTime = DeviceClock.uptimeMillis();
    List<WindowState> shown = windows.shown();
    for (int i = shown.size() - 1; i >= 0; i--) {
      target = shown.get(i);
      boolean modal = target.isFocusable() && !target.hasFlag(FLAG_NOT_TOUCH_MODAL);
      if (!target.hasFlag(FLAG_NOT_TOUCHABLE) && (modal || target.frame().contains(at.x, at.y))) {
        send(MotionEvent.ACTION_DOWN, at);
        return;
      }
      if (target.hasFlag(FLAG_WATCH_OUTSIDE_TOUCH)) {
        send(MotionEvent.ACTION_OUTSIDE, at);
      }
    }
    target = null;
  }

  private void send(int action, Point at) {
    if (target != null) {
      deliver(settler, target, event(action, at, DeviceClock.uptimeMillis()));
    }
  }

  private MotionEvent event(int action, Point at, long time) {
    MotionEvent.PointerProperties[] finger = {new MotionEvent.PointerProperties()};
    finger[0].id = 0;
    finger[0].toolType = MotionEvent.TOOL_TYPE_FINGER;
    MotionEvent.PointerCoords[] place = {new MotionEvent.PointerCoords()};
    place[0].x = at.x;
    place[0].y = at.y;
    place[0].pressure = 1;
    int source = InputDevice.SOURCE_TOUCHSCREEN;
    MotionEvent event =
        MotionEvent.obtain(downTime, time, action, 1, finger, place, 0, 0, 1, 1, 0, 0, source, 0);
    event.offsetLocation(-target.frame().left, -target.frame().top);
    return event;
  }

  /** No message of the app runs between the events. */
  static void deliver(Settler settler, WindowState window, InputEvent... events) {
    settler.onMain(
        () -> {
          for (InputEvent event : events) {
            Reflect.call(window.root(), "enqueueInputEvent", event, null, 0, true);
          }
        });
  }
}
