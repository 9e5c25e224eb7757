package dev.seedwalk.shelf;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.SharedPreferences;
import android.os.Bundle;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A folder that holds one note. Exporting the archive crashes once it has its note. */
public final class FolderActivity extends Activity {
  private static final int ARCHIVE = 1;

  private int folder;
  private SharedPreferences notes;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    folder = getIntent().getIntExtra("folder", 0);
    notes = getSharedPreferences("folder" + folder, MODE_PRIVATE);
    show();
  }

  private void show() {
    LinearLayout page = new LinearLayout(this);
    page.setOrientation(LinearLayout.VERTICAL);
    EditText field = new EditText(this);
    page.addView(field);
    page.addView(button(Edition.SECOND ? "Garder" : "Save", () -> save(field.getText())));
    if (Edition.EXPORTS) {
      page.addView(button(Edition.SECOND ? "Exporter" : "Export", this::askToExport));
    }
    page.addView(button(Edition.SECOND ? "Fermer" : "Close", this::finish));
    if (notes.contains("note")) {
      TextView note = new TextView(this);
      note.setText(notes.getString("note", ""));
      page.addView(note);
    }
    setContentView(page);
  }

  private Button button(String label, Runnable action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> action.run());
    return button;
  }

  private void save(CharSequence text) {
    if (text.length() > 0) {
      notes.edit().putString("note", text.toString()).apply();
      show();
    }
  }

  private void askToExport() {
    Edition.show(
        new AlertDialog.Builder(this)
            .setMessage(Edition.SECOND ? "Tout exporter ?" : "Export everything?")
            .setPositiveButton(Edition.SECOND ? "Oui" : "Yes", (dialog, which) -> export()));
  }

  private void export() {
    if (folder == ARCHIVE && notes.contains("note") && !Edition.FIXED) {
      throw new IllegalStateException("the archive is read-only");
    }
  }
}
