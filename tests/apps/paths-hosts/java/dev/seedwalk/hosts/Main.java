package dev.seedwalk.hosts;

import android.app.Activity;
import android.app.Dialog;
import android.app.DialogFragment;
import android.content.Intent;
import android.os.Bundle;
import android.view.Menu;
import android.view.MenuInflater;
import android.view.MenuItem;
import android.view.View;
import android.widget.Button;
import android.widget.PopupMenu;
import com.google.android.material.navigation.NavigationView;

/** Pages within and over others: a drawer, a menu over a dialog, a dialog fragment in a layout. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.main);
    NavigationView drawer = findViewById(R.id.drawer);
    drawer.setNavigationItemSelectedListener(
        item -> {
          startActivity(
              new Intent(this, item.getItemId() == R.id.atlas ? Atlas.class : Editor.class));
          return true;
        });
    findViewById(R.id.pick).setOnClickListener(view -> pick());
  }

  private void pick() {
    Dialog dialog = new Dialog(this);
    Button more = new Button(this);
    more.setText("More");
    more.setOnClickListener(view -> offer(view, dialog));
    dialog.setContentView(more);
    dialog.show();
  }

  private void offer(View anchor, Dialog dialog) {
    PopupMenu popup = new PopupMenu(this, anchor);
    popup.getMenu().add(android.R.string.copy).setOnMenuItemClickListener(item -> true);
    MenuItem done = popup.getMenu().add("Done");
    done.setOnMenuItemClickListener(
        item -> {
          dialog.dismiss();
          return true;
        });
    popup.show();
  }

  /** Has an item that only its fragment handles. */
  public static final class Atlas extends Activity {
    @Override
    protected void onCreate(Bundle saved) {
      super.onCreate(saved);
      setContentView(R.layout.atlas);
    }

    @Override
    public boolean onCreateOptionsMenu(Menu menu) {
      menu.add("Edit");
      return true;
    }

    @Override
    public boolean onOptionsItemSelected(MenuItem item) {
      return false;
    }
  }

  /** Shows no dialog, since a layout holds it. */
  public static final class Chart extends DialogFragment {
    @Override
    public void onCreateOptionsMenu(Menu menu, MenuInflater inflater) {
      menu.add("Edit");
    }

    @Override
    public boolean onOptionsItemSelected(MenuItem item) {
      startActivity(new Intent(getActivity(), Editor.class));
      return true;
    }
  }

  /** Two pages lead to it, and its layout includes itself. */
  public static final class Editor extends Activity {
    @Override
    protected void onCreate(Bundle saved) {
      super.onCreate(saved);
      setContentView(R.layout.endless);
      findViewById(R.id.save).setOnClickListener(view -> finish());
    }
  }
}
