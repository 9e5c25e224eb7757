package dev.seedwalk.demo;

import android.app.AlertDialog;
import android.app.Fragment;
import android.content.Intent;
import android.os.Bundle;
import android.view.ContextMenu;
import android.view.LayoutInflater;
import android.view.MenuItem;
import android.view.View;
import android.view.ViewGroup;
import android.widget.AdapterView.AdapterContextMenuInfo;
import android.widget.ArrayAdapter;
import android.widget.ListView;
import android.widget.TextView;

/** The list of plants, each with a context menu. */
public final class PlantsFragment extends Fragment {
  private ArrayAdapter<Plant> adapter;
  private Plant pressed;

  @Override
  public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {
    View view = inflater.inflate(R.layout.plants, parent, false);
    adapter =
        new ArrayAdapter<>(getActivity(), R.layout.plant_row, R.id.name, Garden.plants) {
          @Override
          public View getView(int position, View recycled, ViewGroup list) {
            View row = super.getView(position, recycled, list);
            row.<TextView>findViewById(R.id.name).setText(getItem(position).name);
            row.<TextView>findViewById(R.id.status).setText(getItem(position).status());
            return row;
          }
        };
    ListView list = view.findViewById(R.id.plants);
    list.setAdapter(adapter);
    list.setEmptyView(view.findViewById(R.id.no_plants));
    list.setOnItemClickListener((l, row, position, id) -> open(adapter.getItem(position)));
    registerForContextMenu(list);
    return view;
  }

  @Override
  public void onResume() {
    super.onResume();
    adapter.notifyDataSetChanged();
  }

  @Override
  public void onCreateContextMenu(ContextMenu menu, View view, ContextMenu.ContextMenuInfo info) {
    pressed = adapter.getItem(((AdapterContextMenuInfo) info).position);
    getActivity().getMenuInflater().inflate(R.menu.plant, menu);
  }

  @Override
  public boolean onContextItemSelected(MenuItem item) {
    switch (item.getItemId()) {
      case R.id.water_now -> pressed.water();
      case R.id.rename ->
          startActivity(
              new Intent(getActivity(), EditPlantActivity.class)
                  .putExtra(ChildActivity.PLANT, pressed.id));
      case R.id.remove -> remove(pressed);
      default -> {
        return false;
      }
    }
    adapter.notifyDataSetChanged();
    return true;
  }

  private void open(Plant plant) {
    startActivity(
        new Intent(getActivity(), PlantActivity.class).putExtra(ChildActivity.PLANT, plant.id));
  }

  private void remove(Plant plant) {
    if (!Garden.confirmRemoval) {
      adapter.remove(plant);
      return;
    }
    new AlertDialog.Builder(getActivity())
        .setTitle("Remove this plant?")
        .setMessage("Its history goes with it.")
        .setNegativeButton("Keep", null)
        .setPositiveButton("Remove", (dialog, button) -> adapter.remove(plant))
        .show();
  }
}
