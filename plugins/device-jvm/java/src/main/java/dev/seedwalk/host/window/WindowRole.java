package dev.seedwalk.host.window;

import android.app.Dialog;
import android.view.View;
import android.view.ViewParent;
import android.view.WindowManager.LayoutParams;
import android.widget.AutoCompleteTextView;
import android.widget.PopupWindow;
import android.widget.Spinner;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.process.Frames;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.util.List;

/** What a window is for, and what tells one dialog from another. Decided as it is added. */
public record WindowRole(Kind kind, String origin) {
  /** In the order of {@code WindowKind} in the SDK. */
  public enum Kind {
    ACTIVITY,
    DIALOG,
    OPTIONS_MENU,
    CONTEXT_MENU,
    POPUP_MENU,
    DROPDOWN,
    OVERLAY
  }

  private static final String MENUS = "com.android.internal.view.menu.";

  /** The dialog or popup that is adding its window just now. */
  private static Object opener;

  /** The kind of the menu that opened last, of which a submenu is a part. */
  private static Kind latestMenu = Kind.OPTIONS_MENU;

  static WindowRole of(LayoutParams attrs) {
    Object shownBy = opener;
    opener = null;
    if (attrs.type == LayoutParams.TYPE_BASE_APPLICATION) {
      return new WindowRole(Kind.ACTIVITY, "");
    }
    List<StackTraceElement> stack = Frames.clean(new Throwable().getStackTrace());
    Kind kind = kindOf(shownBy, attrs, stack);
    if (kind == Kind.OPTIONS_MENU || kind == Kind.CONTEXT_MENU || kind == Kind.POPUP_MENU) {
      latestMenu = kind;
    }
    boolean named = kind == Kind.DIALOG && shownBy instanceof Dialog;
    return new WindowRole(kind, named ? Origins.of((Dialog) shownBy) : "");
  }

  private static Kind kindOf(Object shownBy, LayoutParams attrs, List<StackTraceElement> stack) {
    if (calls(stack, "showContextMenu")) {
      return Kind.CONTEXT_MENU;
    }
    boolean isFromMenu =
        calls(stack, MENUS + "MenuPopup", "onItemClick")
            || calls(stack, MENUS + "MenuDialogHelper", "onClick");
    if (isFromMenu && calls(stack, "onSubMenuSelected")) {
      return latestMenu;
    }
    if (shownBy instanceof Dialog) {
      boolean isSubmenu = calls(stack, "onSubMenuSelected");
      boolean isChoice = calls(stack, "android.widget.Spinner", "performClick");
      return isSubmenu ? Kind.OPTIONS_MENU : isChoice ? Kind.DROPDOWN : Kind.DIALOG;
    }
    if (shownBy instanceof PopupWindow popup) {
      WeakReference<View> anchor = Reflect.get(popup, "mAnchor");
      return kindAt(anchor == null ? null : anchor.get());
    }
    if (attrs.type == LayoutParams.TYPE_APPLICATION_ATTACHED_DIALOG || calls(stack, "openPanel")) {
      return Kind.OPTIONS_MENU;
    }
    return attrs.type == LayoutParams.TYPE_APPLICATION ? Kind.DIALOG : Kind.POPUP_MENU;
  }

  private static Kind kindAt(View anchor) {
    if (anchor instanceof Spinner || anchor instanceof AutoCompleteTextView) {
      return Kind.DROPDOWN;
    }
    ViewParent bar = anchor == null ? null : anchor.getParent();
    boolean inActionBar = bar != null && bar.getClass().getName().endsWith("ActionMenuView");
    return inActionBar ? Kind.OPTIONS_MENU : Kind.POPUP_MENU;
  }

  private static boolean calls(List<StackTraceElement> stack, String method) {
    return calls(stack, "", method);
  }

  private static boolean calls(List<StackTraceElement> stack, String type, String method) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().startsWith(method) && frame.getClassName().startsWith(type)) {
        return true;
      }
    }
    return false;
  }

  @Patch("android.app.Dialog")
  static void show(MethodHandle real, Dialog self) throws Throwable {
    Object outer = opener;
    opener = self;
    try {
      real.invokeExact(self);
    } finally {
      opener = outer;
    }
  }

  @Patch("android.app.Dialog")
  static void setContentView(MethodHandle real, Dialog self, View content) throws Throwable {
    Origins.noteContent(self, content);
    real.invokeExact(self, content);
  }

  @Patch("android.widget.PopupWindow")
  static void invokePopup(MethodHandle real, PopupWindow self, LayoutParams attrs)
      throws Throwable {
    opener = self;
    try {
      real.invokeExact(self, attrs);
    } finally {
      opener = null;
    }
  }
}
