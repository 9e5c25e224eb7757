package dev.seedwalk.host.screen;

import android.graphics.Rect;
import android.view.View;
import android.view.ViewGroup;
import android.view.accessibility.AccessibilityNodeIdManager;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.webkit.WebView;
import dev.seedwalk.host.window.WindowState;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Lists what is visible of one window, in pre-order. */
final class Hierarchy {
  /** Far beyond any real screen; a provider whose nodes form a cycle ends here. */
  private static final int MAX_NODES = 5_000;

  private static final int MAX_DEPTH = 200;

  private final ViewNodes views;
  private final List<Node> nodes;
  private final Rect frame;
  private final Rect clip;
  private final Set<View> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private Hierarchy(ViewNodes views, List<Node> nodes, Rect frame, Rect clip) {
    this.views = views;
    this.nodes = nodes;
    this.frame = frame;
    this.clip = clip;
  }

  static void collect(WindowState window, Rect display, ViewNodes views, List<Node> into) {
    int first = into.size();
    Hierarchy hierarchy = new Hierarchy(views, into, window.frame(), display);
    views.begin();
    hierarchy.addView(window.view(), 0);
    markLabelled(into.subList(first, into.size()));
  }

  private void addView(View view, int depth) {
    Rect bounds = new Rect();
    if (isFull(depth) || !isShown(view) || !view.getGlobalVisibleRect(bounds) || !seen.add(view)) {
      return;
    }
    bounds.offset(frame.left, frame.top);
    if (!bounds.intersect(clip)) {
      return;
    }
    Node node = views.describe(view);
    node.depth = depth;
    node.bounds.set(bounds);
    node.mark(Node.CLIPPED, bounds.width() < view.getWidth() || bounds.height() < view.getHeight());
    nodes.add(node);
    int first = nodes.size();
    AccessibilityNodeProvider provider = view.getAccessibilityNodeProvider();
    AccessibilityNodeInfo host =
        provider == null
            ? null
            : provider.createAccessibilityNodeInfo(AccessibilityNodeProvider.HOST_VIEW_ID);
    if (host != null && host.getChildCount() > 0) {
      // What scrolls is one of the provided nodes.
      node.flags &= ~Node.SCROLLABLE;
      addProvided(view, provider, host, depth + 1, bounds);
    } else if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++) {
        addView(group.getChildAt(i), depth + 1);
      }
      for (Node inner :
          view instanceof WebView ? nodes.subList(first, nodes.size()) : List.<Node>of()) {
        inner.mark(Node.WEB, true);
      }
    }
  }

  private void addProvided(
      View host,
      AccessibilityNodeProvider provider,
      AccessibilityNodeInfo parent,
      int depth,
      Rect in) {
    for (int i = 0; i < parent.getChildCount() && !isFull(depth); i++) {
      long child = parent.getChildId(i);
      int virtualId = AccessibilityNodeInfo.getVirtualDescendantId(child);
      if (virtualId == AccessibilityNodeProvider.HOST_VIEW_ID) {
        int viewId = AccessibilityNodeInfo.getAccessibilityViewId(child);
        addView(AccessibilityNodeIdManager.getInstance().findView(viewId), depth);
        continue;
      }
      AccessibilityNodeInfo info = provider.createAccessibilityNodeInfo(virtualId);
      if (info == null || !info.isVisibleToUser()) {
        continue;
      }
      Node node = VirtualNodes.describe(host, virtualId, info);
      if (clipTo(in, node)) {
        node.depth = depth;
        nodes.add(node);
        addProvided(host, provider, info, depth + 1, in);
      }
    }
  }

  private static boolean clipTo(Rect area, Node node) {
    node.mark(Node.CLIPPED, !area.contains(node.bounds));
    return !node.bounds.isEmpty() && node.bounds.intersect(area);
  }

  private boolean isFull(int depth) {
    return depth > MAX_DEPTH || nodes.size() >= MAX_NODES;
  }

  private static boolean isShown(View view) {
    return view != null
        && view.getVisibility() == View.VISIBLE
        && view.getAlpha() > 0
        && view.getTransitionAlpha() > 0
        && view.getImportantForAccessibility()
            != View.IMPORTANT_FOR_ACCESSIBILITY_NO_HIDE_DESCENDANTS;
  }

  private static void markLabelled(List<Node> nodes) {
    for (Node label : nodes) {
      int target = label.view.getLabelFor();
      if (target != View.NO_ID) {
        for (Node node : nodes) {
          node.mark(Node.LABELLED, node.view.getId() == target);
        }
      }
    }
  }
}
