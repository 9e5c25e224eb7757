package dev.seedwalk.widgets;

import android.content.Context;
import android.graphics.Rect;
import android.util.AttributeSet;
import android.util.Log;
import android.view.MotionEvent;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;

/** Two keys that exist only as virtual accessibility nodes. */
public final class Keypad extends View {
  public Keypad(Context context, AttributeSet attributes) {
    super(context, attributes);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getAction() == MotionEvent.ACTION_UP) {
      Log.i("widgets", "key " + (int) (2 * event.getX() / getWidth()));
    }
    return true;
  }

  @Override
  public AccessibilityNodeProvider getAccessibilityNodeProvider() {
    return new AccessibilityNodeProvider() {
      @Override
      public AccessibilityNodeInfo createAccessibilityNodeInfo(int id) {
        return id == HOST_VIEW_ID ? describePad() : describeKey(id);
      }
    };
  }

  private AccessibilityNodeInfo describePad() {
    AccessibilityNodeInfo info = new AccessibilityNodeInfo(this);
    info.addChild(this, 0);
    info.addChild(this, 1);
    return info;
  }

  private AccessibilityNodeInfo describeKey(int key) {
    int[] origin = new int[2];
    getLocationOnScreen(origin);
    Rect bounds = new Rect(0, 0, getWidth() / 2, getHeight());
    bounds.offset(origin[0] + key * getWidth() / 2, origin[1]);
    AccessibilityNodeInfo info = new AccessibilityNodeInfo(this, key);
    info.setClassName("android.widget.Button");
    info.setText("Key " + key);
    info.setBoundsInScreen(bounds);
    info.setVisibleToUser(true);
    info.setEnabled(true);
    info.setClickable(true);
    return info;
  }
}
