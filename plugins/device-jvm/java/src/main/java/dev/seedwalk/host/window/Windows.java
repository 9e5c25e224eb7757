package dev.seedwalk.host.window;

import static android.view.WindowManager.LayoutParams.FIRST_SUB_WINDOW;
import static android.view.WindowManager.LayoutParams.FIRST_SYSTEM_WINDOW;
import static android.view.WindowManager.LayoutParams.TYPE_TOAST;

import android.app.WindowConfiguration;
import android.content.res.Configuration;
import android.graphics.Rect;
import android.os.IBinder;
import android.os.RemoteException;
import android.util.MergedConfiguration;
import android.view.IWindow;
import android.view.InsetsState;
import android.view.View;
import android.view.WindowInsets;
import android.view.WindowLayout;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import android.window.ClientWindowFrames;
import dev.seedwalk.host.activity.ActivityRecord;
import dev.seedwalk.host.activity.Lifecycle;
import java.util.ArrayList;
import java.util.List;

/** The window manager: which windows there are, where, in what order, and which has the focus. */
public final class Windows {
  private static final Rect NO_CUTOUT = new Rect(-100_000, -100_000, 100_000, 100_000);

  private final Display display;
  private final Lifecycle lifecycle;
  private final WindowLayout layout = new WindowLayout();

  /** In the order in which they were added. */
  private final List<WindowState> windows = new ArrayList<>();

  private WindowState focused;
  private Configuration reported;
  private long changes;

  public Windows(Display display, Lifecycle lifecycle) {
    this.display = display;
    this.lifecycle = lifecycle;
    WindowService.publish(this, display);
  }

  /** The windows that show, from bottom to top. */
  public List<WindowState> shown() {
    List<WindowState> ordered = new ArrayList<>();
    for (ActivityRecord activity : lifecycle.tasks().records()) {
      if (activity.isVisible()) {
        collect(activity, null, true, ordered);
        collect(activity, null, false, ordered);
      }
    }
    collect(null, null, false, ordered);
    return ordered;
  }

  /** The window that takes keys, or null. */
  public WindowState focused() {
    return focused;
  }

  /** Changes whenever a window comes, goes or moves. */
  public long changes() {
    return changes;
  }

  /** Forgets the windows of a process that has ended. */
  public void clear() {
    windows.clear();
    focused = null;
  }

  /** Tells the windows of changes in their activities and in the display. */
  public void refresh() {
    changes++;
    boolean turned = reported != display.configuration();
    reported = display.configuration();
    try {
      for (WindowState window : windows) {
        if (window.toldAppVisible != window.isAppVisible()) {
          window.toldAppVisible = window.isAppVisible();
          window.client.dispatchAppVisibility(window.toldAppVisible);
        }
        if (turned) {
          place(window);
          ClientWindowFrames frames = new ClientWindowFrames(window.frames);
          window.client.resized(frames, false, merged(), insets(), true, false, 0, 0, false, null);
        }
      }
    } catch (RemoteException e) {
      throw e.rethrowFromSystemServer();
    }
    refocus();
  }

  /** Returns {@code WindowManagerGlobal.ADD_*}. A phone's refusals make real crashes. */
  int add(IWindow client, LayoutParams attrs, Rect outAttachedFrame) {
    WindowState parent = null;
    ActivityRecord activity = null;
    if (attrs.type < FIRST_SUB_WINDOW) {
      activity = lifecycle.tasks().find(attrs.token);
      if (activity == null) {
        return WindowManagerGlobal.ADD_BAD_APP_TOKEN;
      }
    } else if (attrs.type < FIRST_SYSTEM_WINDOW) {
      parent = find(attrs.token);
      if (parent == null || parent.parent != null) {
        return WindowManagerGlobal.ADD_BAD_SUBWINDOW_TOKEN;
      }
      activity = parent.activity;
    }
    WindowState window = new WindowState(client, attrs, parent, activity);
    windows.add(window);
    changes++;
    if (parent == null) {
      outAttachedFrame.set(0, 0, -1, -1);
    } else {
      outAttachedFrame.set(parent.frame());
    }
    window.toldAppVisible = window.isAppVisible();
    return WindowManagerGlobal.ADD_FLAG_IN_TOUCH_MODE
        | (window.toldAppVisible ? WindowManagerGlobal.ADD_FLAG_APP_VISIBLE : 0);
  }

  void remove(IBinder client) {
    WindowState removed = find(client);
    if (removed != null) {
      removed.laidOutVisible = false;
      windows.remove(removed);
      changes++;
      refocus();
    }
  }

  /** Returns null for a window that was refused or has been removed. */
  WindowState relayout(IWindow client, LayoutParams attrs, int width, int height, int visibility) {
    WindowState window = find(client.asBinder());
    if (window != null) {
      if (attrs != null) {
        window.attrs.copyFrom(attrs);
      }
      if (visibility != View.GONE) {
        window.requestedWidth = width;
        window.requestedHeight = height;
      }
      window.laidOutVisible = visibility == View.VISIBLE;
      place(window);
      refocus();
    }
    return window;
  }

  MergedConfiguration merged() {
    Configuration config = display.configuration();
    return new MergedConfiguration(config, Display.overrideOf(config));
  }

  InsetsState insets() {
    InsetsState state = new InsetsState();
    state.setDisplayFrame(display.bounds());
    return state;
  }

  private void place(WindowState window) {
    window.frames.attachedFrame = window.parent == null ? null : new Rect(window.parent.frame());
    layout.computeFrames(
        window.attrs,
        insets(),
        NO_CUTOUT,
        display.bounds(),
        WindowConfiguration.WINDOWING_MODE_FULLSCREEN,
        window.requestedWidth,
        window.requestedHeight,
        WindowInsets.Type.defaultVisible(),
        1f,
        window.frames);
  }

  private void refocus() {
    WindowState next = null;
    for (WindowState window : shown()) {
      if (window.isFocusable() && (window.isSystem() || window.activity == lifecycle.resumed())) {
        next = window;
      }
    }
    if (next != focused) {
      if (focused != null && windows.contains(focused)) {
        focused.root().windowFocusChanged(false);
      }
      focused = next;
      if (focused != null) {
        focused.root().windowFocusChanged(true);
      }
    }
  }

  /** An activity's own window is beneath its dialogs, and a popup is right above its parent. */
  private void collect(
      ActivityRecord activity, WindowState parent, boolean base, List<WindowState> ordered) {
    for (WindowState window : windows) {
      if (window.activity == activity
          && window.parent == parent
          && window.isBase() == base
          && window.attrs.type != TYPE_TOAST
          && window.isShown()) {
        ordered.add(window);
        collect(activity, window, false, ordered);
      }
    }
  }

  private WindowState find(IBinder client) {
    for (WindowState window : windows) {
      if (window.client.asBinder() == client) {
        return window;
      }
    }
    return null;
  }
}
