package dev.seedwalk.host.screen;

import android.app.Activity;
import android.view.Menu;
import android.view.Window;
import android.view.accessibility.AccessibilityNodeProvider;
import dev.seedwalk.host.activity.ActivityRecord;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.process.AppProcess;
import dev.seedwalk.host.window.Display;
import dev.seedwalk.host.window.WindowRole;
import dev.seedwalk.host.window.WindowState;
import dev.seedwalk.host.window.Windows;
import java.lang.reflect.Method;
import java.util.List;

/** Captures the screen. It runs on the main thread. */
public final class Observer {
  private static final WindowRole OVERLAY = new WindowRole(WindowRole.Kind.OVERLAY, "");

  private static final ClassValue<Boolean> MAKES_MENU =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            Method create = type.getMethod("onCreateOptionsMenu", Menu.class);
            Method prepare = type.getMethod("onPrepareOptionsMenu", Menu.class);
            return !Reflect.isPlatform(create.getDeclaringClass())
                || !Reflect.isPlatform(prepare.getDeclaringClass());
          } catch (NoSuchMethodException | LinkageError e) {
            return true;
          }
        }
      };

  private final Display display;
  private final Windows windows;
  private final ViewNodes views = new ViewNodes();
  private final Routes routes = new Routes();

  public Observer(Display display, Windows windows) {
    this.display = display;
    this.windows = windows;
  }

  /** Fills in {@code capture}, which stays usable if the app's code throws along the way. */
  public void capture(ActivityRecord record, Capture capture) {
    Activity activity = AppProcess.current().activityThread().getActivity(record.token());
    if (activity == null) {
      return;
    }
    capture.activity = record.className();
    List<Node> own = List.of();
    for (WindowState window : windows.shown()) {
      List<Node> nodes = addWindow(window, capture);
      if (window.view() == activity.getWindow().peekDecorView()) {
        own = List.copyOf(nodes);
      }
    }
    Fragments.collect(activity, capture.fragments);
    if (own.stream().anyMatch(node -> node.virtualId != AccessibilityNodeProvider.HOST_VIEW_ID)) {
      capture.route = routes.current(activity);
    }
    WindowState focused = windows.focused();
    capture.menuKey =
        focused != null
            && focused.view() == activity.getWindow().peekDecorView()
            && hasHiddenMenu(activity, own);
  }

  private List<Node> addWindow(WindowState window, Capture capture) {
    int first = capture.nodes.size();
    capture.windows.add(window.isFocusable() || isActivity(window) ? window.role() : OVERLAY);
    Hierarchy.collect(window, display.bounds(), views, capture.nodes);
    List<Node> nodes = capture.nodes.subList(first, capture.nodes.size());
    // Text selection handles and the like are windows too.
    if (nodes.isEmpty() || !window.isFocusable() && !isActivity(window) && isBlank(nodes)) {
      nodes.clear();
      capture.windows.remove(capture.windows.size() - 1);
    } else if (window.isFocusable()) {
      capture.front = first;
    }
    return nodes;
  }

  private static boolean isActivity(WindowState window) {
    return window.role().kind() == WindowRole.Kind.ACTIVITY;
  }

  private static boolean isBlank(List<Node> nodes) {
    return nodes.stream().allMatch(node -> node.text.isEmpty() && !node.is(Node.TOUCHABLE));
  }

  /** An action bar or a toolbar shows its menu by itself. */
  private static boolean hasHiddenMenu(Activity activity, List<Node> nodes) {
    for (Node node : nodes) {
      if (node.view.getClass().getName().endsWith("ActionMenuView")) {
        return false;
      }
    }
    Activity inner = innermost(activity);
    return activity.getWindow().hasFeature(Window.FEATURE_OPTIONS_PANEL)
        && (MAKES_MENU.get(activity.getClass()) || MAKES_MENU.get(inner.getClass()));
  }

  @SuppressWarnings("deprecation")
  private static Activity innermost(Activity activity) {
    return activity instanceof android.app.ActivityGroup group && group.getCurrentActivity() != null
        ? group.getCurrentActivity()
        : activity;
  }
}
