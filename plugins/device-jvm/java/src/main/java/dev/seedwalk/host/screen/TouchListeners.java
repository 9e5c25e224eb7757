package dev.seedwalk.host.screen;

import android.view.GestureDetector;
import android.view.View;
import android.view.ViewGroup;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.process.Frames;
import java.util.ArrayList;

/** Finds the widgets that take taps through a touch listener, which accessibility does not show. */
final class TouchListeners {
  private TouchListeners() {}

  /** Whether the app's own code listens. Libraries do so to drag, or to keep touches out. */
  static boolean listensTo(View view) {
    Object listeners = Reflect.get(view, "mListenerInfo");
    return listeners != null && isOwn(Reflect.get(listeners, "mOnTouchListener"));
  }

  /**
   * Whether a list has an item touch listener of the app's that detects gestures, which is a common
   * way to make a RecyclerView's rows clickable. It is known by its shape, as R8 renames it.
   */
  static boolean detectsTapsOnRows(ViewGroup list) {
    for (Object value : AppObjects.valuesOf(list)) {
      if (value.getClass() == ArrayList.class) {
        for (Object listener : (ArrayList<?>) value) {
          if (isOwn(listener) && !(listener instanceof View) && holdsDetector(listener, 1)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** AndroidX wraps a detector in one more object. */
  private static boolean holdsDetector(Object holder, int wrappers) {
    for (Object value : AppObjects.valuesOf(holder)) {
      boolean mayWrap = wrappers > 0 && AppObjects.valuesOf(value).size() == 1;
      if (value instanceof GestureDetector || mayWrap && holdsDetector(value, wrappers - 1)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOwn(Object listener) {
    return listener != null && Frames.isOwn(listener.getClass());
  }
}
