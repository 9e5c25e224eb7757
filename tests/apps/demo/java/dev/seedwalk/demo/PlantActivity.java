package dev.seedwalk.demo;

import android.content.Intent;
import android.os.Bundle;
import android.widget.TextView;
import android.widget.Toast;

/** One plant's details. */
public final class PlantActivity extends ChildActivity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    if (plant == null) {
      finish();
      return;
    }
    setContentView(R.layout.plant);
    findViewById(R.id.water).setOnClickListener(v -> water());
    findViewById(R.id.history)
        .setOnClickListener(
            v -> startActivity(new Intent(this, HistoryActivity.class).putExtra(PLANT, plant.id)));
    findViewById(R.id.edit)
        .setOnClickListener(
            v ->
                startActivity(new Intent(this, EditPlantActivity.class).putExtra(PLANT, plant.id)));
  }

  @Override
  protected void onResume() {
    super.onResume();
    refresh();
  }

  private void water() {
    plant.water();
    refresh();
    Toast.makeText(this, "Watered", Toast.LENGTH_SHORT).show();
  }

  private void refresh() {
    setTitle(plant.name);
    String room = getResources().getStringArray(R.array.rooms)[plant.room];
    String often = plant.interval == 1 ? "every day" : "every " + plant.interval + " days";
    this.<TextView>findViewById(R.id.status).setText(plant.status());
    this.<TextView>findViewById(R.id.schedule).setText(room + ", " + often);
  }
}
