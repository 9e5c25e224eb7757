package dev.seedwalk.paths;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.view.ContextMenu;
import android.view.Menu;
import android.view.MenuItem;
import android.view.SubMenu;
import android.view.View;
import android.widget.PopupMenu;

/** An options menu, a context menu and a popup menu. */
public final class Menus extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.menus);
    registerForContextMenu(findViewById(R.id.pressed));
    findViewById(R.id.popup).setOnClickListener(this::showPopup);
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    getMenuInflater().inflate(R.menu.options, menu);
    SubMenu added = menu.addSubMenu("Added");
    added.add(0, 1, 0, "Blue");
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    switch (item.getItemId()) {
      case R.id.bar_red:
        return open(Red.class);
      case R.id.inner_green:
        return open(Green.class);
      case 1:
        return open(Blue.class);
      default:
        return super.onOptionsItemSelected(item);
    }
  }

  @Override
  public void onCreateContextMenu(ContextMenu menu, View view, ContextMenu.ContextMenuInfo info) {
    menu.add(0, 2, 0, "Context red");
    menu.add("Context green").setIntent(new Intent(this, Green.class));
  }

  @Override
  public boolean onContextItemSelected(MenuItem item) {
    return item.getItemId() == 2 && open(Red.class);
  }

  private void showPopup(View anchor) {
    PopupMenu popup = new PopupMenu(this, anchor);
    popup.getMenu().add("Popup blue");
    popup.setOnMenuItemClickListener(item -> open(Blue.class));
    popup.show();
  }

  private boolean open(Class<?> page) {
    new Router(this).open(page);
    return true;
  }
}
