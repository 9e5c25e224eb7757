package dev.seedwalk.host.window;

import static android.view.WindowManager.LayoutParams.FIRST_SYSTEM_WINDOW;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE;
import static android.view.WindowManager.LayoutParams.TYPE_BASE_APPLICATION;

import android.graphics.Rect;
import android.view.IWindow;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.WindowManager.LayoutParams;
import android.window.ClientWindowFrames;
import dev.seedwalk.host.activity.ActivityRecord;
import dev.seedwalk.host.boot.Reflect;
import java.lang.ref.WeakReference;

/** The system's record of one window. */
public final class WindowState {
  final IWindow client;
  final LayoutParams attrs = new LayoutParams();
  final ClientWindowFrames frames = new ClientWindowFrames();
  final WindowState parent;

  /** Null for a window that belongs to no activity. */
  final ActivityRecord activity;

  private final ViewRootImpl root;
  private final WindowRole role;

  int requestedWidth = -1;
  int requestedHeight = -1;
  boolean laidOutVisible;
  boolean toldAppVisible;

  WindowState(IWindow client, LayoutParams attrs, WindowState parent, ActivityRecord activity) {
    this.client = client;
    this.attrs.copyFrom(attrs);
    this.parent = parent;
    this.activity = activity;
    root = Reflect.<WeakReference<ViewRootImpl>>get(client, "mViewAncestor").get();
    role = WindowRole.of(attrs);
  }

  public ViewRootImpl root() {
    return root;
  }

  public View view() {
    return root.getView();
  }

  public WindowRole role() {
    return role;
  }

  /** Its place on the display. */
  public Rect frame() {
    return frames.frame;
  }

  public boolean hasFlag(int flag) {
    return (attrs.flags & flag) != 0;
  }

  public boolean isFocusable() {
    return !hasFlag(FLAG_NOT_FOCUSABLE);
  }

  boolean isAppVisible() {
    return activity == null || activity.isVisible();
  }

  boolean isShown() {
    return laidOutVisible
        && view() != null
        && isAppVisible()
        && (parent == null || parent.isShown());
  }

  boolean isBase() {
    return attrs.type == TYPE_BASE_APPLICATION;
  }

  boolean isSystem() {
    return attrs.type >= FIRST_SYSTEM_WINDOW;
  }
}
