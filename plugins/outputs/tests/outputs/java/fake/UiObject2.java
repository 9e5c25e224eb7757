package androidx.test.uiautomator;

import android.graphics.Rect;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A node of the fake device's screen. */
public record UiObject2(JsonNode node, List<String> calls) {
  public Rect getVisibleBounds() {
    JsonNode box = node.get("bounds");
    return new Rect(box.get(0).asInt(), box.get(1).asInt(), box.get(2).asInt(), box.get(3).asInt());
  }

  public String getText() {
    return node.path("text").textValue();
  }

  public String getContentDescription() {
    return node.path("description").textValue();
  }

  public String getHint() {
    return node.path("hint").textValue();
  }

  public List<UiObject2> getChildren() {
    return List.of();
  }

  public boolean isClickable() {
    return true;
  }

  public boolean isFocusable() {
    return true;
  }

  public void click() {
    calls.add("click " + node.path("text").asText());
  }

  public void setText(String text) {
    calls.add("setText " + text);
  }
}
