package dev.seedwalk.host.screen;

import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;

/** Describes the nodes that a view provides without views of their own, as Compose does. */
final class VirtualNodes {
  private VirtualNodes() {}

  static Node describe(View host, int virtualId, AccessibilityNodeInfo info) {
    Node node = new Node();
    node.view = host;
    node.virtualId = virtualId;
    node.className = Node.textOf(info.getClassName());
    node.id = Node.textOf(info.getViewIdResourceName());
    node.text = info.isShowingHintText() ? "" : Node.textOf(info.getText());
    node.description = Node.textOf(info.getContentDescription());
    node.hint = Node.textOf(info.getHintText());
    node.error = Node.textOf(info.getError());
    node.inputType = info.getInputType();
    node.mark(Node.DISABLED, !info.isEnabled());
    node.mark(Node.CLICKABLE, info.isClickable());
    node.mark(Node.LONG_CLICKABLE, info.isLongClickable());
    node.mark(Node.CHECKABLE, info.isCheckable());
    node.mark(Node.CHECKED, info.isChecked());
    node.mark(Node.SELECTED, info.isSelected());
    node.mark(Node.FOCUSED, info.isFocused());
    node.mark(Node.PASSWORD, info.isPassword());
    node.mark(Node.LIST, info.getCollectionInfo() != null);
    node.mark(Node.RANGE, isAdjustable(info));
    for (AccessibilityAction action : info.getActionList()) {
      node.flags |= flagOf(action.getId());
    }
    if (!node.is(Node.EDITABLE)) {
      node.flags &= ~Node.SUBMITS;
    }
    info.getBoundsInScreen(node.bounds);
    return node;
  }

  static boolean isAdjustable(AccessibilityNodeInfo info) {
    return info.getRangeInfo() != null
        && info.getActionList().contains(AccessibilityAction.ACTION_SET_PROGRESS);
  }

  private static int flagOf(int action) {
    if (action == AccessibilityNodeInfo.ACTION_CLICK) {
      return Node.CLICKABLE;
    } else if (action == AccessibilityNodeInfo.ACTION_SET_TEXT) {
      return Node.EDITABLE;
    } else if (action == android.R.id.accessibilityActionImeEnter) {
      return Node.SUBMITS;
    } else if (action == android.R.id.accessibilityActionScrollUp) {
      return Node.SCROLL_UP;
    } else if (action == android.R.id.accessibilityActionScrollDown) {
      return Node.SCROLL_DOWN;
    } else if (action == android.R.id.accessibilityActionScrollLeft) {
      return Node.SCROLL_LEFT;
    }
    return action == android.R.id.accessibilityActionScrollRight ? Node.SCROLL_RIGHT : 0;
  }
}
