package dev.seedwalk.paths;

import android.app.Activity;
import android.os.Bundle;
import android.widget.EditText;

/** Reads extras, and compares its fields with constants. */
public final class Form extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.form);
    setTitle(getIntent().getStringExtra("title"));
    Bundle extras = getIntent().getExtras();
    if (extras != null) {
      setResult(extras.getInt("result"));
    }
    findViewById(R.id.save).setOnClickListener(view -> save());
  }

  private void save() {
    if (textOf(R.id.code).equals("sesame")
        || "open".equalsIgnoreCase(textOf(R.id.code))
        || Integer.parseInt(textOf(R.id.amount)) == 42) {
      finish();
    }
  }

  private String textOf(int field) {
    return ((EditText) findViewById(field)).getText().toString().trim();
  }
}
