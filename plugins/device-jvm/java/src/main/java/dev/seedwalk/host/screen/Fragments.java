package dev.seedwalk.host.screen;

import android.app.Activity;
import android.app.Dialog;
import android.content.ComponentCallbacks;
import android.content.Context;
import android.graphics.Rect;
import android.os.Message;
import android.util.SparseArray;
import android.view.View;
import android.view.ViewGroup;
import dev.seedwalk.host.boot.Reflect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Finds fragments: the platform's, and a support library's even when R8 has renamed it. */
@SuppressWarnings("deprecation")
public final class Fragments {
  private Fragments() {}

  /** The dialog fragment that shows this dialog, or null. It listens for its dismissal. */
  public static Object ownerOf(Dialog dialog) {
    Message dismissal = Reflect.get(dialog, "mDismissMessage");
    if (dismissal == null) {
      return null;
    }
    List<Object> candidates = AppObjects.valuesOf(dismissal.obj);
    candidates.add(dismissal.obj);
    for (Object candidate : candidates) {
      if (candidate instanceof android.app.DialogFragment fragment
          ? fragment.getDialog() == dialog
          : isSupportFragment(candidate)
              && candidate instanceof android.content.DialogInterface.OnDismissListener
              && AppObjects.holds(candidate, dialog)) {
        return candidate;
      }
    }
    return null;
  }

  /** Whether all that the window holds is one composition, which Compose tags as a dialog's. */
  public static boolean isComposeDialog(View decor) {
    View content = decor.findViewById(android.R.id.content);
    if (!(content instanceof ViewGroup group) || group.getChildCount() != 1) {
      return false;
    }
    for (Object tag : keyedTags(group.getChildAt(0))) {
      if (tag instanceof String text && text.startsWith("Dialog:")) {
        return true;
      }
    }
    return false;
  }

  /** Adds the fragments that show, outermost first, including those beneath an open drawer. */
  static void collect(Activity activity, List<Capture.Fragment> into) {
    Map<View, Object> byView = new IdentityHashMap<>();
    addPlatformFragments(activity.getFragmentManager(), byView);
    addUntaggedFragments(supportManager(activity), byView);
    collect(activity.getWindow().peekDecorView(), byView, into);
  }

  private static void collect(View view, Map<View, Object> byView, List<Capture.Fragment> into) {
    if (view == null || view.getVisibility() != View.VISIBLE) {
      return;
    }
    Object fragment = byView.containsKey(view) ? byView.get(view) : taggedFragment(view);
    if (fragment != null) {
      Rect bounds = new Rect();
      if (!view.getGlobalVisibleRect(bounds)) {
        return;
      }
      into.add(new Capture.Fragment(fragment.getClass().getName(), bounds));
    }
    if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++) {
        collect(group.getChildAt(i), byView, into);
      }
    }
  }

  private static void addPlatformFragments(
      android.app.FragmentManager manager, Map<View, Object> byView) {
    for (android.app.Fragment fragment : manager.getFragments()) {
      byView.put(fragment.getView(), fragment);
      android.app.FragmentManager children = Reflect.get(fragment, "mChildFragmentManager");
      if (children != null) {
        addPlatformFragments(children, byView);
      }
    }
  }

  /** Support libraries before AndroidX Fragment 1.2 do not tag views. */
  private static void addUntaggedFragments(Object manager, Map<View, Object> byView) {
    if (manager != null && AppObjects.named(manager, "mAdded") instanceof Collection<?> added) {
      for (Object fragment : added) {
        if (fragment != null && AppObjects.named(fragment, "mView") instanceof View view) {
          byView.put(view, fragment);
          addUntaggedFragments(AppObjects.named(fragment, "mChildFragmentManager"), byView);
        }
      }
    }
  }

  private static Object supportManager(Activity activity) {
    Object fragments = AppObjects.named(activity, "mFragments");
    Object host = fragments == null ? null : AppObjects.named(fragments, "mHost");
    return host == null ? fragments : AppObjects.named(host, "mFragmentManager");
  }

  private static Object taggedFragment(View view) {
    for (Object tag : keyedTags(view)) {
      if (isSupportFragment(tag) && AppObjects.holds(tag, view)) {
        return tag;
      }
    }
    return null;
  }

  /** The platform's interfaces survive R8, and only fragments and contexts implement both. */
  private static boolean isSupportFragment(Object object) {
    return object instanceof ComponentCallbacks
        && object instanceof View.OnCreateContextMenuListener
        && !(object instanceof Context);
  }

  private static List<Object> keyedTags(View view) {
    SparseArray<Object> tags = Reflect.get(view, "mKeyedTags");
    if (tags == null) {
      return List.of();
    }
    List<Object> values = new ArrayList<>(tags.size());
    for (int i = 0; i < tags.size(); i++) {
      values.add(tags.valueAt(i));
    }
    return values;
  }
}
