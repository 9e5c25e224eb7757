package dev.seedwalk.demo;

import android.os.Bundle;
import android.widget.EditText;
import android.widget.Spinner;

/** The form for a new or existing plant. */
public final class EditPlantActivity extends ChildActivity {
  private EditText name;
  private EditText days;
  private Spinner room;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.edit_plant);
    name = findViewById(R.id.name);
    days = findViewById(R.id.days);
    room = findViewById(R.id.room);
    findViewById(R.id.save).setOnClickListener(v -> save());
    if (plant != null) {
      setTitle("Edit plant");
      name.setText(plant.name);
      days.setText(String.valueOf(plant.interval));
      room.setSelection(plant.room);
    }
  }

  private void save() {
    String typedName = name.getText().toString().trim();
    String typedDays = days.getText().toString();
    int interval = typedDays.matches("[0-9]{1,2}") ? Integer.parseInt(typedDays) : 0;
    name.setError(typedName.isEmpty() ? "Give the plant a name" : null);
    days.setError(interval < 1 || interval > 60 ? "Enter a number from 1 to 60" : null);
    if (name.getError() != null || days.getError() != null) {
      return;
    }
    if (plant == null) {
      plant = Garden.add();
      plant.water();
    }
    plant.name = typedName;
    plant.interval = interval;
    plant.room = room.getSelectedItemPosition();
    finish();
  }
}
