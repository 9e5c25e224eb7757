package dev.seedwalk.host.screen;

import android.content.res.Resources;
import android.text.method.PasswordTransformationMethod;
import android.util.Log;
import android.util.SparseArray;
import android.view.View;
import android.view.ViewGroup;
import android.view.ViewParent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.AbsListView;
import android.widget.AbsSeekBar;
import android.widget.AdapterView;
import android.widget.Checkable;
import android.widget.CheckedTextView;
import android.widget.CompoundButton;
import android.widget.ListAdapter;
import android.widget.Spinner;
import android.widget.TextView;
import dev.seedwalk.host.boot.Reflect;
import java.util.ArrayList;
import java.util.List;

/**
 * Describes a view as accessibility would. The platform's widgets are read directly, which is many
 * times faster; a view that describes itself is asked.
 */
final class ViewNodes {
  private static final ClassValue<Boolean> DESCRIBES_ITSELF =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return !Reflect.isPlatform(type)
                && !Reflect.isPlatform(
                    type.getMethod("onInitializeAccessibilityNodeInfo", AccessibilityNodeInfo.class)
                        .getDeclaringClass());
          } catch (NoSuchMethodException | LinkageError e) {
            // Some other method's signature names a class that this Android lacks.
            return true;
          }
        }
      };

  private final SparseArray<String> idNames = new SparseArray<>();
  private final List<ViewParent> tappedLists = new ArrayList<>();

  /** Forgets the views of the last screen. */
  void begin() {
    tappedLists.clear();
  }

  Node describe(View view) {
    Node node = new Node();
    node.view = view;
    try {
      fill(view, node);
    } catch (RuntimeException | LinkageError e) {
      // The app's code ran only because we asked, so this is no crash, and costs only this node.
      Log.w("Seedwalk", "A view could only be read in part", e);
    }
    return node;
  }

  private void fill(View view, Node node) {
    node.className = Node.textOf(view.getAccessibilityClassName());
    node.id = idOf(view);
    node.description = Node.textOf(view.getContentDescription());
    node.mark(Node.DISABLED, !view.isEnabled());
    node.mark(Node.CLICKABLE, view.isClickable());
    node.mark(Node.LONG_CLICKABLE, view.isLongClickable());
    node.mark(Node.SELECTED, view.isSelected());
    node.mark(Node.FOCUSED, view.isFocused());
    node.mark(Node.UNIMPORTANT, !view.isImportantForAccessibility());
    node.mark(Node.RANGE, view instanceof AbsSeekBar bar && isUserSeekable(bar));
    if (view instanceof CompoundButton || view instanceof CheckedTextView) {
      node.mark(Node.CHECKABLE, true);
      node.mark(Node.CHECKED, ((Checkable) view).isChecked());
    }
    if (view instanceof TextView text) {
      describeText(text, node);
    }
    if (view.getAccessibilityDelegate() != null || DESCRIBES_ITSELF.get(view.getClass())) {
      refine(view, node);
    }
    if (view instanceof AdapterView<?> list) {
      describeList(list, node);
    }
    if (view.getParent() instanceof AdapterView<?> list) {
      describeRow(list, view, node);
    }
    if (view instanceof ViewGroup || view.isScrollContainer() || scrollsText(view)) {
      describeScrolling(view, node);
    }
    describeTouches(view, node);
  }

  /** A list comes before its rows. */
  private void describeTouches(View view, Node node) {
    if (node.is(Node.LIST)
        && view instanceof ViewGroup list
        && TouchListeners.detectsTapsOnRows(list)) {
      tappedLists.add(list);
    }
    if (!tappedLists.isEmpty() && tappedLists.contains(view.getParent())) {
      node.mark(Node.CLICKABLE | Node.LONG_CLICKABLE, true);
    } else if (!node.is(Node.TOUCHABLE | Node.SCROLLABLE | Node.LIST)) {
      node.mark(Node.CLICKABLE, TouchListeners.listensTo(view));
    }
  }

  private String idOf(View view) {
    int id = view.getId();
    // Ids that were generated at run time have no package, and so no name.
    if (id == View.NO_ID || id >>> 24 == 0) {
      return "";
    }
    String name = idNames.get(id);
    if (name == null) {
      try {
        name = view.getResources().getResourceName(id);
      } catch (Resources.NotFoundException e) {
        name = "";
      }
      idNames.put(id, name);
    }
    return name;
  }

  private static void describeText(TextView view, Node node) {
    node.text = Node.textOf(view.getText());
    node.hint = Node.textOf(view.getHint());
    node.error = Node.textOf(view.getError());
    if (view.getTransformationMethod() instanceof PasswordTransformationMethod) {
      node.mark(Node.PASSWORD, true);
      node.text = "\u2022".repeat(node.text.length());
    }
    if (view.onCheckIsTextEditor() && view.isFocusableInTouchMode()) {
      node.mark(Node.EDITABLE, true);
      node.inputType = view.getInputType();
      Object editor = Reflect.get(view, "mEditor");
      Object content = editor == null ? null : Reflect.get(editor, "mInputContentType");
      node.mark(
          Node.SUBMITS, content != null && Reflect.get(content, "onEditorActionListener") != null);
    }
  }

  private static void refine(View view, Node node) {
    AccessibilityNodeInfo info = new AccessibilityNodeInfo();
    view.onInitializeAccessibilityNodeInfo(info);
    node.className = Node.textOf(info.getClassName());
    node.description = Node.textOf(info.getContentDescription());
    if (!(view instanceof TextView)) {
      node.text = Node.textOf(info.getText());
    } else if (node.hint.isEmpty()) {
      node.hint = Node.textOf(info.getHintText());
    }
    node.error = Node.textOf(info.getError());
    node.mark(Node.CLICKABLE, info.isClickable());
    node.flags &= ~(Node.CHECKABLE | Node.CHECKED);
    node.mark(Node.CHECKABLE, info.isCheckable());
    node.mark(Node.CHECKED, info.isChecked());
    node.mark(Node.LIST, info.getCollectionInfo() != null);
    node.mark(Node.RANGE, VirtualNodes.isAdjustable(info));
  }

  /** A tap on a list goes to one of its rows; only a spinner takes taps itself. */
  private static void describeList(AdapterView<?> list, Node node) {
    if (list instanceof Spinner) {
      return;
    }
    node.flags &= ~(Node.CLICKABLE | Node.LONG_CLICKABLE);
    node.mark(Node.LIST, true);
    if (isGallery(list)) {
      node.mark(Node.SCROLL_LEFT, list.getSelectedItemPosition() > 0);
      node.mark(Node.SCROLL_RIGHT, list.getSelectedItemPosition() < list.getCount() - 1);
    }
  }

  private static void describeRow(AdapterView<?> list, View row, Node node) {
    if (list instanceof AbsListView && list.getAdapter() instanceof ListAdapter adapter) {
      int position = list.getPositionForView(row);
      if (position < 0 || position >= adapter.getCount() || !adapter.isEnabled(position)) {
        return;
      }
    }
    if (!(list instanceof Spinner) && list.isEnabled()) {
      boolean chooses =
          list instanceof android.widget.ExpandableListView
              || list instanceof AbsListView rows
                  && rows.getChoiceMode() != AbsListView.CHOICE_MODE_NONE;
      node.mark(
          Node.CLICKABLE, list.getOnItemClickListener() != null || chooses || isGallery(list));
      node.mark(Node.LONG_CLICKABLE, list.isLongClickable());
    }
  }

  private static void describeScrolling(View view, Node node) {
    node.mark(Node.SCROLL_UP, view.canScrollVertically(-1));
    node.mark(Node.SCROLL_DOWN, view.canScrollVertically(1));
    if (!(view instanceof TextView) && !isGallery(view)) {
      node.mark(Node.SCROLL_LEFT, view.canScrollHorizontally(-1));
      node.mark(Node.SCROLL_RIGHT, view.canScrollHorizontally(1));
    }
  }

  private static boolean scrollsText(View view) {
    return view instanceof TextView text
        && text.getMovementMethod() != null
        && text.getLineCount() > 1;
  }

  private static boolean isUserSeekable(AbsSeekBar bar) {
    return Reflect.get(bar, "mIsUserSeekable");
  }

  @SuppressWarnings("deprecation")
  private static boolean isGallery(View view) {
    return view instanceof android.widget.Gallery;
  }
}
