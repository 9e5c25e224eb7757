package dev.seedwalk.host.screen;

import android.graphics.Rect;
import android.view.View;
import android.view.accessibility.AccessibilityNodeProvider;

/** One element of a screen. The flags have the values of {@code Flags} in the SDK. */
public final class Node {
  public static final int DISABLED = 1;
  public static final int CLICKABLE = 1 << 1;
  public static final int LONG_CLICKABLE = 1 << 2;
  public static final int EDITABLE = 1 << 3;
  public static final int CHECKABLE = 1 << 4;
  public static final int CHECKED = 1 << 5;
  public static final int SELECTED = 1 << 6;
  public static final int FOCUSED = 1 << 7;
  public static final int PASSWORD = 1 << 8;
  public static final int SCROLL_UP = 1 << 9;
  public static final int SCROLL_DOWN = 1 << 10;
  public static final int SCROLL_LEFT = 1 << 11;
  public static final int SCROLL_RIGHT = 1 << 12;
  public static final int LIST = 1 << 13;
  public static final int SUBMITS = 1 << 14;
  public static final int RANGE = 1 << 15;
  public static final int WEB = 1 << 16;
  public static final int UNIMPORTANT = 1 << 17;
  public static final int LABELLED = 1 << 18;
  public static final int CLIPPED = 1 << 19;

  static final int TOUCHABLE = CLICKABLE | LONG_CLICKABLE | EDITABLE | CHECKABLE | RANGE;
  static final int SCROLLABLE = SCROLL_UP | SCROLL_DOWN | SCROLL_LEFT | SCROLL_RIGHT;

  public int depth;

  public String className = "android.view.View";
  public String id = "";
  public String text = "";
  public String description = "";
  public String hint = "";
  public String error = "";

  public final Rect bounds = new Rect();

  public int flags;
  public int inputType;

  /** The view that is, or that draws, this node. */
  public View view;

  /** The node's id in the view's {@link AccessibilityNodeProvider}. */
  public int virtualId = AccessibilityNodeProvider.HOST_VIEW_ID;

  /** Whether any of the flags is set. */
  public boolean is(int anyOf) {
    return (flags & anyOf) != 0;
  }

  void mark(int flag, boolean on) {
    if (on) {
      flags |= flag;
    }
  }

  static String textOf(CharSequence text) {
    return text == null ? "" : text.toString();
  }
}
