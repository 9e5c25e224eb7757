package dev.seedwalk.paths;

import android.app.ActionBar;
import android.app.Activity;
import android.app.Fragment;
import android.app.FragmentTransaction;
import android.os.Bundle;
import android.view.ActionMode;
import android.view.Menu;
import android.view.MenuItem;

/** Action bar tabs, and an action mode. */
public final class Tabs extends Activity implements ActionMode.Callback {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.panes);
    addTab("Left", new Left());
    addTab("Right", new Right());
    findViewById(R.id.host_red).setOnClickListener(view -> startActionMode(this));
  }

  private void addTab(String title, Fragment fragment) {
    ActionBar bar = getActionBar();
    bar.addTab(bar.newTab().setText(title).setTabListener(new Listener(fragment)));
  }

  @Override
  public boolean onCreateActionMode(ActionMode mode, Menu menu) {
    menu.add("Selected").setShowAsAction(MenuItem.SHOW_AS_ACTION_IF_ROOM);
    return true;
  }

  @Override
  public boolean onPrepareActionMode(ActionMode mode, Menu menu) {
    return false;
  }

  @Override
  public boolean onActionItemClicked(ActionMode mode, MenuItem item) {
    new Router(this).open(Red.class);
    return true;
  }

  @Override
  public void onDestroyActionMode(ActionMode mode) {}

  /** The first tab. */
  public static final class Left extends Fragment {}

  /** The second tab. */
  public static final class Right extends Fragment {}

  private static final class Listener implements ActionBar.TabListener {
    private final Fragment fragment;

    Listener(Fragment fragment) {
      this.fragment = fragment;
    }

    @Override
    public void onTabSelected(ActionBar.Tab tab, FragmentTransaction transaction) {
      transaction.replace(R.id.container, fragment);
    }

    @Override
    public void onTabUnselected(ActionBar.Tab tab, FragmentTransaction transaction) {}

    @Override
    public void onTabReselected(ActionBar.Tab tab, FragmentTransaction transaction) {}
  }
}
