package dev.seedwalk.jetpack;

import android.content.Intent;
import android.os.Bundle;
import androidx.appcompat.app.AppCompatActivity;
import androidx.preference.PreferenceFragmentCompat;

/** Hosts a preference fragment. */
public final class Settings extends AppCompatActivity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.container);
    getSupportFragmentManager().beginTransaction().replace(R.id.container, new Screen()).commit();
  }

  /** The preferences. */
  public static final class Screen extends PreferenceFragmentCompat {
    @Override
    public void onCreatePreferences(Bundle saved, String root) {
      setPreferencesFromResource(R.xml.settings, root);
      findPreference("listened")
          .setOnPreferenceClickListener(
              preference -> {
                startActivity(new Intent(requireContext(), Red.class));
                return true;
              });
    }
  }
}
