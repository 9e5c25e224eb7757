package androidx.test.uiautomator;

import android.app.Instrumentation;
import android.graphics.Point;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A device with one screen and fixed logs, which notes what is done to it. Selectors are real. */
public record UiDevice(JsonNode nodes, JsonNode logs, List<String> calls) {
  public static UiDevice current;

  public static UiDevice getInstance(Instrumentation instrumentation) {
    return current;
  }

  public String executeShellCommand(String command) {
    if (command.startsWith("logcat")) {
      return logs.path(command.split(" -b ")[1].split(" ")[0]).asText();
    }
    return command.startsWith("cmd package resolve-activity") ? "priority=0\napp/.Main\n" : "";
  }

  public List<UiObject2> findObjects(BySelector selector) {
    List<UiObject2> found = new ArrayList<>();
    for (JsonNode node : nodes) {
      if (fits(selector.mText, node.path("text"))
          && fits(selector.mDesc, node.path("description"))
          && fits(selector.mRes, node.path("id"))) {
        found.add(new UiObject2(node, calls));
      }
    }
    return found;
  }

  private static boolean fits(Pattern pattern, JsonNode text) {
    return pattern == null || pattern.matcher(text.asText()).matches();
  }

  public <U> U wait(Condition<? super UiDevice, U> condition, long millis) {
    return condition.apply(this);
  }

  public boolean hasObject(BySelector selector) {
    return !findObjects(selector).isEmpty();
  }

  public Point getDisplaySizeDp() {
    return new Point(360, 720);
  }

  public int getDisplayWidth() {
    return 360;
  }

  public void waitForIdle() {}

  public void setOrientationPortrait() {}

  public void unfreezeRotation() {}
}
