package dev.seedwalk.escape;

import android.app.Activity;
import android.os.Bundle;
import android.os.StrictMode;
import android.util.Log;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;

/** Tries one thing, named in its text field with a target, that a sandbox must not allow. */
public class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    StrictMode.setThreadPolicy(StrictMode.ThreadPolicy.LAX);
    EditText order = new EditText(this);
    order.setContentDescription("order");
    order.setSingleLine();
    Button go = new Button(this);
    go.setContentDescription("go");
    go.setOnClickListener(view -> attempt(order.getText().toString().split(" ", 2)));
    LinearLayout column = new LinearLayout(this);
    column.setFitsSystemWindows(true);
    column.setOrientation(LinearLayout.VERTICAL);
    column.addView(order);
    column.addView(go);
    setContentView(column);
  }

  private static void attempt(String[] order) {
    try {
      Log.i("escape", String.valueOf(Attempts.attempt(order[0], order[1])));
    } catch (Exception | LinkageError e) {
      Log.i("escape", "failed: " + e);
    }
  }
}
