package dev.seedwalk.demo;

import android.app.Activity;
import android.os.Bundle;
import android.view.MenuItem;

/** An activity with an Up arrow, which may be about one plant. */
abstract class ChildActivity extends Activity {
  static final String PLANT = "plant";

  /** Null if the intent names none, or one that was lost with the process. */
  Plant plant;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    getActionBar().setDisplayHomeAsUpEnabled(true);
    plant = Garden.find(getIntent().getIntExtra(PLANT, -1));
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem up) {
    finish();
    return true;
  }
}
