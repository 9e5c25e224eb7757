package dev.seedwalk.host.window;

import android.app.Dialog;
import android.content.ComponentCallbacks;
import android.view.View;
import android.view.ViewParent;
import android.view.WindowManager.LayoutParams;
import android.widget.AutoCompleteTextView;
import android.widget.PopupWindow;
import android.widget.Spinner;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.process.Frames;
import dev.seedwalk.host.screen.Fragments;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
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

  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** The dialog or popup that is adding its window just now. */
  private static Object opener;

  static WindowRole of(View view, LayoutParams attrs) {
    Object shownBy = opener;
    opener = null;
    if (attrs.type == LayoutParams.TYPE_BASE_APPLICATION) {
      return new WindowRole(Kind.ACTIVITY, "");
    }
    List<StackTraceElement> stack = Frames.clean(new Throwable().getStackTrace());
    Kind kind = kindOf(shownBy, attrs, stack);
    boolean named = kind == Kind.DIALOG && shownBy instanceof Dialog;
    return new WindowRole(kind, named ? originOf((Dialog) shownBy, view) : "");
  }

  private static Kind kindOf(Object shownBy, LayoutParams attrs, List<StackTraceElement> stack) {
    if (calls(stack, "showContextMenu")) {
      return Kind.CONTEXT_MENU;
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

  private static String originOf(Dialog dialog, View decor) {
    Object fragment = Fragments.ownerOf(dialog);
    if (fragment != null) {
      return fragment.getClass().getName();
    }
    // All of Compose's dialogs are shown from the same line of the library.
    if (Fragments.isComposeDialog(decor)) {
      return "";
    }
    return WALKER.walk(
        frames ->
            frames
                .filter(frame -> Frames.owner(frame.toStackTraceElement()) == Frames.Owner.APP)
                .filter(frame -> !isPlumbing(frame))
                .findFirst()
                .map(WindowRole::placeOf)
                .orElse(""));
  }

  private static String placeOf(StackFrame frame) {
    String line = frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "";
    return frame.getClassName() + "." + frame.getMethodName() + line;
  }

  /** A dialog's own {@code show}, or a builder's under whatever name R8 gave it. */
  private static boolean isPlumbing(StackFrame frame) {
    Class<?> owner = frame.getDeclaringClass();
    if (Dialog.class.isAssignableFrom(owner) && frame.getMethodName().equals("show")) {
      return true;
    }
    // Activities and fragments are the classes that take component callbacks.
    return frame.getDescriptor().startsWith("()")
        && !ComponentCallbacks.class.isAssignableFrom(owner)
        && makesDialogs(owner);
  }

  private static boolean makesDialogs(Class<?> type) {
    try {
      return Arrays.stream(type.getDeclaredMethods())
          .anyMatch(
              it ->
                  it.getParameterCount() == 0 && Dialog.class.isAssignableFrom(it.getReturnType()));
    } catch (LinkageError e) {
      // A method names a class that is missing, which no builder's does.
      return false;
    }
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
