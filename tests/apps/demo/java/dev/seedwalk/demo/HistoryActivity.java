package dev.seedwalk.demo;

import android.app.AlertDialog;
import android.os.Bundle;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;

/** One plant's waterings. Asking for statistics after clearing them crashes. */
public final class HistoryActivity extends ChildActivity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    if (plant == null) {
      finish();
      return;
    }
    setContentView(R.layout.history);
    findViewById(R.id.statistics).setOnClickListener(v -> showStatistics());
    findViewById(R.id.clear).setOnClickListener(v -> askToClear());
    refresh();
  }

  private void showStatistics() {
    new AlertDialog.Builder(this)
        .setTitle("Statistics")
        .setMessage("On average, " + Garden.amount(plant.averageMillilitres()) + " a watering.")
        .setPositiveButton("Close", null)
        .show();
  }

  private void askToClear() {
    new AlertDialog.Builder(this)
        .setTitle("Clear the history?")
        .setMessage("This cannot be undone.")
        .setNegativeButton("Cancel", null)
        .setPositiveButton("Clear", (dialog, button) -> clear())
        .show();
  }

  private void clear() {
    plant.history.clear();
    refresh();
  }

  private void refresh() {
    ViewGroup list = findViewById(R.id.waterings);
    list.removeAllViews();
    for (Plant.Watering watering : plant.history) {
      View card = getLayoutInflater().inflate(R.layout.watering, list, false);
      String when = watering.daysAgo == 0 ? "Today" : watering.daysAgo + " days ago";
      card.<TextView>findViewById(R.id.when).setText(when);
      card.<TextView>findViewById(R.id.amount).setText(Garden.amount(watering.millilitres));
      list.addView(card);
    }
    findViewById(R.id.no_waterings)
        .setVisibility(plant.history.isEmpty() ? View.VISIBLE : View.GONE);
  }
}
