package dev.seedwalk.paths;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;

/** Only forwards, so that opening it lands on the next page. */
public final class Splash extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    startActivity(new Intent(this, Home.class));
    finish();
  }
}
