package dev.seedwalk.language;

import android.app.Activity;
import android.os.Bundle;
import android.util.Log;
import android.widget.Button;
import android.widget.LinearLayout;
import java.util.concurrent.Callable;

/** Each button logs what a part of the language or its library does. */
public class MainActivity extends Activity {
  private LinearLayout column;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    column = new LinearLayout(this);
    column.setFitsSystemWindows(true);
    column.setOrientation(LinearLayout.VERTICAL);
    add("bytecode", Bytecode::check);
    add("statics", Statics::check);
    add("library", Library::check);
    add("random", Library::draw);
    add("crash", Statics.Broken::use);
    setContentView(column);
  }

  private void add(String name, Runnable action) {
    Button button = new Button(this);
    button.setContentDescription(name);
    button.setOnClickListener(view -> action.run());
    column.addView(button);
  }

  /** Logs the value, or the class of what it throws. */
  static void report(String name, Callable<Object> value) {
    Object result;
    try {
      result = value.call();
    } catch (Exception | LinkageError e) {
      Log.w("detail", name, e);
      result = e.getClass().getSimpleName();
    }
    Log.i("check", name + "=" + result);
  }
}
