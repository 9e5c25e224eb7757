package dev.seedwalk.fragile;

import android.Manifest;
import android.app.Activity;
import android.content.pm.PackageManager;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;

/** Survives any taps, and has a different crash for each system event. */
public final class MainActivity extends Activity {
  private static boolean initialised;

  private boolean sending;
  private boolean stopped;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    if (state == null) {
      initialised = true;
    } else if (!initialised && hasCamera()) {
      // Revoking a permission kills the process too, and has a crash of its own.
      afterProcessDeath();
    }
    LinearLayout page = new LinearLayout(this);
    page.addView(button("Send", this::send));
    page.addView(button("Photo", this::photo));
    setContentView(page);
  }

  @Override
  public Object onRetainNonConfigurationInstance() {
    throw new IllegalStateException("rotated");
  }

  @Override
  protected void onStart() {
    super.onStart();
    stopped = false;
  }

  @Override
  protected void onStop() {
    super.onStop();
    stopped = true;
  }

  private Button button(String label, Runnable action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> action.run());
    return button;
  }

  private void afterProcessDeath() {
    throw new IllegalStateException("the statics are gone");
  }

  private void send() {
    if (sending) {
      throw new IllegalStateException("tapped twice");
    }
    sending = true;
    getWindow().getDecorView().postDelayed(this::sent, 250);
  }

  private void sent() {
    sending = false;
    if (stopped) {
      throw new IllegalStateException("answered in the background");
    }
  }

  private boolean hasCamera() {
    return checkSelfPermission(Manifest.permission.CAMERA) == PackageManager.PERMISSION_GRANTED;
  }

  private void photo() {
    if (!hasCamera()) {
      throw new SecurityException("no camera");
    }
  }
}
