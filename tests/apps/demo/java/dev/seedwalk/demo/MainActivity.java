package dev.seedwalk.demo;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.Fragment;
import android.content.Intent;
import android.os.Bundle;
import android.view.Menu;
import android.view.MenuItem;
import java.util.Comparator;

/** Three tabs and the options menu. */
public final class MainActivity extends Activity {
  private static final String TAB = "tab";
  private int tab;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.main);
    findViewById(R.id.tab_plants)
        .setOnClickListener(v -> show(R.id.tab_plants, new PlantsFragment()));
    findViewById(R.id.tab_today).setOnClickListener(v -> show(R.id.tab_today, new TodayFragment()));
    findViewById(R.id.tab_tips).setOnClickListener(v -> show(R.id.tab_tips, new TipsFragment()));
    if (state == null) {
      show(R.id.tab_plants, new PlantsFragment());
    } else {
      select(state.getInt(TAB));
    }
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putInt(TAB, tab);
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    getMenuInflater().inflate(R.menu.main, menu);
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    switch (item.getItemId()) {
      case R.id.add -> startActivity(new Intent(this, EditPlantActivity.class));
      case R.id.settings -> startActivity(new Intent(this, SettingsActivity.class));
      case R.id.sort_name -> sort(Comparator.comparing(plant -> plant.name));
      case R.id.sort_thirst -> sort(Comparator.comparingInt(Plant::daysLeft));
      case R.id.about -> showAbout();
      default -> {
        return super.onOptionsItemSelected(item);
      }
    }
    return true;
  }

  private void sort(Comparator<Plant> order) {
    Garden.plants.sort(order);
    show(R.id.tab_plants, new PlantsFragment());
  }

  private void showAbout() {
    new AlertDialog.Builder(this)
        .setIcon(R.drawable.leaf)
        .setTitle("Sprout")
        .setMessage("A small app for Seedwalk to explore. One bug is hidden in it.")
        .setPositiveButton("Close", null)
        .show();
  }

  private void show(int tab, Fragment fragment) {
    select(tab);
    getFragmentManager().beginTransaction().replace(R.id.page, fragment).commitAllowingStateLoss();
  }

  private void select(int selected) {
    tab = selected;
    for (int id : new int[] {R.id.tab_plants, R.id.tab_today, R.id.tab_tips}) {
      findViewById(id).setSelected(id == selected);
    }
  }
}
