package dev.seedwalk.host.screen;

import android.app.Activity;
import android.app.Dialog;
import android.content.ComponentCallbacks;
import android.content.Context;
import android.graphics.Rect;
import android.os.Bundle;
import android.os.Message;
import android.preference.Preference;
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
  private static final String PREFERENCE = "preference/";

  private Fragments() {}

  /**
   * Names the preference or fragment that listens for this dialog's dismissal; null if none does.
   */
  public static String nameOf(Dialog dialog) {
    Message dismissal = Reflect.get(dialog, "mDismissMessage");
    if (dismissal == null) {
      return null;
    }
    if (dismissal.obj instanceof Preference preference) {
      return PREFERENCE + (preference.hasKey() ? preference.getKey() : preference.getTitle());
    }
    Object fragment = ownerOf(dialog, dismissal.obj);
    if (fragment == null) {
      return null;
    }
    String key = preferenceKey(fragment);
    return key != null ? PREFERENCE + key : fragment.getClass().getName();
  }

  /** A support library shows all preferences of a kind in one fragment, which is given the key. */
  private static String preferenceKey(Object fragment) {
    if (fragment instanceof android.content.DialogInterface.OnClickListener) {
      List<Object> fields = AppObjects.valuesOf(fragment);
      if (fragment instanceof android.app.Fragment platform) {
        fields.add(platform.getArguments());
      }
      for (Object field : fields) {
        if (field instanceof Bundle arguments && arguments.get("key") instanceof String key) {
          return key;
        }
      }
    }
    return null;
  }

  private static Object ownerOf(Dialog dialog, Object listener) {
    List<Object> candidates = AppObjects.valuesOf(listener);
    candidates.add(listener);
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

  /** Whether this is a composition that Compose has tagged as a dialog's. */
  public static boolean isComposeDialog(View content) {
    for (Object tag : keyedTags(content)) {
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
