package dev.seedwalk.jetpack;

import android.os.Bundle;
import androidx.appcompat.app.AppCompatActivity;

/** Hosts a navigation graph. */
public final class Main extends AppCompatActivity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.main);
  }
}
