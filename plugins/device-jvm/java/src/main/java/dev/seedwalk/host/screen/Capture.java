package dev.seedwalk.host.screen;

import android.graphics.Rect;
import dev.seedwalk.host.window.WindowRole;
import java.util.ArrayList;
import java.util.List;

/** What the display shows: the counterpart of {@code Capture} in the SDK. */
public final class Capture {
  /** A visible fragment. */
  public record Fragment(String className, Rect bounds) {}

  /** The resumed activity's class; empty when the app is not in front. */
  public String activity = "";

  public String route = "";
  public boolean menuKey;
  public final List<Fragment> fragments = new ArrayList<>();
  public final List<WindowRole> windows = new ArrayList<>();
  public final List<Node> nodes = new ArrayList<>();

  /** The first node of the topmost window that takes the focus. */
  int front;

  /** Whether the user has anything to touch. A splash screen or a progress dialog has not. */
  public boolean offersAnything() {
    int usable = Node.TOUCHABLE | Node.SCROLL_DOWN | Node.SCROLL_RIGHT;
    for (Node node : nodes.subList(front, nodes.size())) {
      if (node.is(usable) && !node.is(Node.DISABLED)) {
        return true;
      }
    }
    return menuKey;
  }
}
