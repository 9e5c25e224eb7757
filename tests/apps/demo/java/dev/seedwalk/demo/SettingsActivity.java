package dev.seedwalk.demo;

import android.os.Bundle;
import android.widget.Switch;

/** Two switches. */
public final class SettingsActivity extends ChildActivity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.settings);
    Switch ounces = findViewById(R.id.ounces);
    ounces.setChecked(Garden.useOunces);
    ounces.setOnCheckedChangeListener((button, on) -> Garden.useOunces = on);
    Switch confirm = findViewById(R.id.confirm);
    confirm.setChecked(Garden.confirmRemoval);
    confirm.setOnCheckedChangeListener((button, on) -> Garden.confirmRemoval = on);
  }
}
