package dev.seedwalk.demo;

import android.app.Fragment;
import android.os.Bundle;
import android.view.LayoutInflater;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;
import java.util.StringJoiner;

/** The plants that are due. */
public final class TodayFragment extends Fragment {
  private TextView thirsty;

  @Override
  public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {
    View view = inflater.inflate(R.layout.today, parent, false);
    thirsty = view.findViewById(R.id.thirsty);
    view.findViewById(R.id.water_all).setOnClickListener(v -> waterAll());
    refresh();
    return view;
  }

  private void waterAll() {
    for (Plant plant : Garden.plants) {
      if (plant.daysLeft() <= 0) {
        plant.water();
      }
    }
    refresh();
  }

  private void refresh() {
    StringJoiner names = new StringJoiner(", ").setEmptyValue("None. Well done!");
    for (Plant plant : Garden.plants) {
      if (plant.daysLeft() <= 0) {
        names.add(plant.name);
      }
    }
    thirsty.setText(names.toString());
  }
}
