package dev.seedwalk.paths;

import android.os.Bundle;
import android.preference.PreferenceActivity;

/** A preference screen. */
public final class Settings extends PreferenceActivity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    addPreferencesFromResource(R.xml.settings);
    findPreference("listened")
        .setOnPreferenceClickListener(
            preference -> {
              new Router(this).open(Red.class);
              return true;
            });
  }
}
