package dev.seedwalk.widgets;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.util.Log;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;

/** Widgets that take touches without being clickable. */
public final class Gestures extends Activity {
  /** Hands its touches to a list of listeners, as RecyclerView does. */
  private static final class Rows extends LinearLayout {
    private final List<Taps> listeners = new ArrayList<>();

    Rows(Context context) {
      super(context);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      listeners.forEach(listener -> listener.detector.onTouchEvent(event));
      return true;
    }

    @Override
    public void onInitializeAccessibilityNodeInfo(AccessibilityNodeInfo info) {
      super.onInitializeAccessibilityNodeInfo(info);
      info.setCollectionInfo(AccessibilityNodeInfo.CollectionInfo.obtain(1, 1, false));
    }
  }

  private static final class Taps extends GestureDetector.SimpleOnGestureListener {
    private final GestureDetector detector;

    Taps(Context context) {
      detector = new GestureDetector(context, this);
    }

    @Override
    public boolean onSingleTapUp(MotionEvent event) {
      Log.i("widgets", "tap");
      return true;
    }

    @Override
    public void onLongPress(MotionEvent event) {
      Log.i("widgets", "held");
    }
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Rows rows = new Rows(this);
    rows.listeners.add(new Taps(this));
    rows.addView(label("Row"));
    TextView pad = label("Pad");
    pad.setOnTouchListener((view, event) -> true);
    LinearLayout all = new LinearLayout(this);
    all.setFitsSystemWindows(true);
    all.addView(rows);
    all.addView(pad);
    all.addView(label("Plain"));
    setContentView(all);
  }

  private TextView label(String text) {
    TextView label = new TextView(this);
    label.setText(text);
    label.setPadding(30, 80, 30, 80);
    return label;
  }
}
