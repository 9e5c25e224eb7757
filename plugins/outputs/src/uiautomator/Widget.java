import android.graphics.Rect;
import androidx.test.uiautomator.By;
import androidx.test.uiautomator.BySelector;
import androidx.test.uiautomator.UiDevice;
import androidx.test.uiautomator.UiObject2;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How to find a widget. Labels are regular expressions, matched without regard to case. */
final class Widget {
  private static final Comparator<Rect> READING_ORDER =
      Comparator.<Rect>comparingInt(bounds -> bounds.top).thenComparingInt(bounds -> bounds.left);

  private final BySelector selector;
  private int index;
  private int[] place;

  private Widget(BySelector selector) {
    this.selector = selector;
  }

  static Widget id(String id) {
    return new Widget(By.res(id));
  }

  static Widget text(String label) {
    return new Widget(By.text(pattern(label)));
  }

  static Widget description(String label) {
    return new Widget(By.desc(pattern(label)));
  }

  static Widget hint(String label) {
    return new Widget(By.hint(pattern(label)));
  }

  /** The widget of a class that is nearest to a place, given in hundredths of the display. */
  static Widget near(String className, int x, int y) {
    Widget widget = new Widget(By.clazz(Pattern.compile(Pattern.quote(className))));
    widget.place = new int[] {x, y};
    return widget;
  }

  /** Whether a widget has such an id and such a text or description. Null stands for any. */
  static boolean exists(UiDevice device, String id, String label) {
    if (label == null) {
      return device.hasObject(By.res(Pattern.compile(id)));
    }
    return Stream.of(By.text(pattern(label)), By.desc(pattern(label)))
        .map(selector -> id == null ? selector : selector.res(Pattern.compile(id)))
        .anyMatch(device::hasObject);
  }

  /** Chooses among several matches, counting from 0 at the top left. */
  Widget index(int index) {
    this.index = index;
    return this;
  }

  /** The widget as it is on screen now, or null. */
  UiObject2 find(UiDevice device) {
    List<UiObject2> matches = new ArrayList<>(device.findObjects(selector));
    Comparator<Rect> order = place == null ? READING_ORDER : nearest(device);
    matches.sort(Comparator.comparing(UiObject2::getVisibleBounds, order));
    return index < matches.size() ? matches.get(index) : null;
  }

  private Comparator<Rect> nearest(UiDevice device) {
    int x = place[0] * device.getDisplayWidth() / 100;
    int y = place[1] * device.getDisplayHeight() / 100;
    return Comparator.comparingDouble(
        bounds -> Math.hypot(bounds.centerX() - x, bounds.centerY() - y));
  }

  private static Pattern pattern(String label) {
    return Pattern.compile(label, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }

  @Override
  public String toString() {
    return "match " + index + " of " + selector;
  }
}
