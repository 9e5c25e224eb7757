package dev.seedwalk.host.input;

import android.os.Bundle;
import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.widget.TextView;
import dev.seedwalk.host.screen.Node;
import dev.seedwalk.host.time.Settler;
import dev.seedwalk.host.window.WindowState;
import dev.seedwalk.host.window.Windows;
import dev.seedwalk.jdk.DeviceClock;

/** Keys, and an on-screen keyboard that takes no room: it edits through the input connection. */
public final class Keyboard {
  private static final long FOCUS_MILLIS = 50;

  private final Windows windows;
  private final Settler settler;

  public Keyboard(Windows windows, Settler settler) {
    this.windows = windows;
    this.settler = settler;
  }

  /** Presses and releases a key of {@link KeyEvent}. */
  public void press(int code) {
    WindowState window = windows.focused();
    if (window == null) {
      return;
    }
    long now = DeviceClock.uptimeMillis();
    for (int action : new int[] {KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP}) {
      int flags = KeyEvent.FLAG_FROM_SYSTEM | KeyEvent.FLAG_VIRTUAL_HARD_KEY;
      int device = KeyCharacterMap.VIRTUAL_KEYBOARD;
      int source = InputDevice.SOURCE_KEYBOARD;
      Touch.deliver(
          settler, window, new KeyEvent(now, now, action, code, 0, 0, device, 0, flags, source));
    }
  }

  /** Gives the field the focus and replaces its text. */
  public void type(Node field, String text) {
    focus(field);
    settler.onMain(() -> replaceText(field, text));
  }

  /** Presses the keyboard's action key on the field. */
  public void submit(Node field) {
    focus(field);
    settler.onMain(() -> performEditorAction(field));
  }

  private void focus(Node field) {
    settler.onMain(
        () -> {
          if (!perform(field, AccessibilityNodeInfo.ACTION_FOCUS, null)) {
            field.view.requestFocus();
          }
        });
    if (isVirtual(field)) {
      settler.pass(FOCUS_MILLIS, true);
    }
  }

  private static void replaceText(Node field, String text) {
    Bundle arguments = new Bundle();
    arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, text);
    if (perform(field, AccessibilityNodeInfo.ACTION_SET_TEXT, arguments)) {
      return;
    }
    InputConnection connection = connect(field.view, new EditorInfo());
    if (connection != null) {
      int length = field.view instanceof TextView view ? view.length() : field.text.length();
      connection.beginBatchEdit();
      connection.setSelection(0, length);
      connection.commitText(text, 1);
      connection.endBatchEdit();
    }
  }

  private static void performEditorAction(Node field) {
    if (perform(field, android.R.id.accessibilityActionImeEnter, null)) {
      return;
    }
    EditorInfo editor = new EditorInfo();
    InputConnection connection = connect(field.view, editor);
    if (connection != null) {
      int standard = editor.imeOptions & EditorInfo.IME_MASK_ACTION;
      connection.performEditorAction(editor.actionLabel != null ? editor.actionId : standard);
    }
  }

  private static InputConnection connect(View view, EditorInfo editor) {
    return view.isAttachedToWindow() ? view.onCreateInputConnection(editor) : null;
  }

  /** Acts on a node that is no view. Returns false if it is one. */
  private static boolean perform(Node node, int action, Bundle arguments) {
    AccessibilityNodeProvider provider =
        isVirtual(node) ? node.view.getAccessibilityNodeProvider() : null;
    if (provider != null) {
      provider.performAction(node.virtualId, action, arguments);
    }
    return provider != null;
  }

  private static boolean isVirtual(Node node) {
    return node.virtualId != AccessibilityNodeProvider.HOST_VIEW_ID;
  }
}
