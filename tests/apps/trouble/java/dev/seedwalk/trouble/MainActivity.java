package dev.seedwalk.trouble;

import android.app.Activity;
import android.content.SharedPreferences;
import android.os.Bundle;
import android.widget.Button;
import android.widget.GridLayout;
import android.widget.TextView;

/** A button for each way in which an app can keep busy or go wrong. */
public final class MainActivity extends Activity {
  /** What a button does. */
  interface Deed {
    void run() throws Exception;
  }

  private GridLayout grid;
  private TextView status;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    grid = new GridLayout(this);
    grid.setColumnCount(4);
    status = new TextView(this);
    status.setId(R.id.status);
    grid.addView(status, new GridLayout.LayoutParams(GridLayout.spec(0), GridLayout.spec(0, 4)));
    setContentView(grid);
    SharedPreferences data = getPreferences(MODE_PRIVATE);
    show("saved " + data.getInt("count", 0));
    button(
        "Save",
        () -> {
          data.edit().putInt("count", data.getInt("count", 0) + 1).commit();
          show("saved " + data.getInt("count", 0));
        });
    new Work(this).addButtons();
    new Failures(this).addButtons();
    new Litter(this).addButtons();
  }

  void button(String label, Deed deed) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> unchecked(deed).run());
    grid.addView(button, 88, 48);
  }

  void show(String text) {
    runOnUiThread(() -> status.setText(text));
  }

  static Thread spawn(Deed deed) {
    Thread thread = new Thread(unchecked(deed), "worker");
    thread.start();
    return thread;
  }

  static Runnable unchecked(Deed deed) {
    return () -> {
      try {
        deed.run();
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new RuntimeException(e);
      }
    };
  }
}
