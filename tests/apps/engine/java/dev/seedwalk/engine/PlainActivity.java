package dev.seedwalk.engine;

import android.app.Activity;
import android.os.Bundle;

/** The launcher of an app that only bundles an engine. */
public class PlainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    System.loadLibrary("flutter");
    setContentView(R.layout.plain);
  }
}
