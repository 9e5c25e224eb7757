package dev.seedwalk.hello;

import android.app.Activity;
import android.os.Bundle;
import android.widget.TextView;

/** The smallest app with a screen. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    TextView text = new TextView(this);
    text.setText(R.string.greeting);
    setContentView(text);
  }

  void neverCalled() {}
}
