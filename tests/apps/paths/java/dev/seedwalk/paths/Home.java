package dev.seedwalk.paths;

import android.app.Activity;
import android.content.Intent;
import android.net.Uri;
import android.os.Bundle;
import android.view.View;

/** Every way of tying a button to a handler. */
public final class Home extends Activity implements View.OnClickListener {
  private enum Colour {
    RED,
    GREEN,
    BLUE
  }

  private Router router;
  private View red;
  private View green;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.home);
    router = new Router(this);
    findViewById(R.id.menus).setOnClickListener(this);
    findViewById(R.id.dialogs).setOnClickListener(this);
    findViewById(R.id.panes).setOnClickListener(this);
    findViewById(R.id.idle).setOnClickListener(this);

    red = findViewById(R.id.same_red);
    green = findViewById(R.id.same_green);
    View.OnClickListener byIdentity = view -> router.open(view == red ? Red.class : Green.class);
    red.setOnClickListener(byIdentity);
    green.setOnClickListener(byIdentity);

    int[] ids = {R.id.loop_rows, R.id.loop_form};
    Class<?>[] pages = {Rows.class, Form.class};
    for (int i = 0; i < ids.length; i++) {
      Class<?> page = pages[i];
      on(ids[i], () -> router.open(page));
    }

    on(R.id.implicit, () -> startActivity(new Intent("dev.seedwalk.paths.BLUE")));
    on(R.id.link, () -> view("paths://blue/shade/" + getTaskId()));
    on(R.id.outside, () -> view("https://example.com"));
    on(R.id.posted, () -> new Thread(() -> runOnUiThread(() -> router.open(Red.class))).start());
    on(R.id.by_enum, () -> open(Colour.GREEN));
    on(R.id.included, () -> router.open(Green.class));
    on(R.id.dead, () -> openIf(false));
    if (findViewById(R.id.tablet_only) != null) {
      on(R.id.idle, () -> router.open(Red.class));
    }
  }

  @Override
  public void onClick(View view) {
    switch (view.getId()) {
      case R.id.menus:
        router.open(Menus.class);
        break;
      case R.id.dialogs:
        router.open(Dialogs.class);
        break;
      default:
        if (view.getId() == R.id.panes) {
          router.open(Panes.class);
        }
    }
  }

  public void openSettings(View view) {
    router.open(Settings.class);
  }

  private void on(int id, Runnable action) {
    findViewById(id).setOnClickListener(view -> action.run());
  }

  private void view(String uri) {
    startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse(uri)));
  }

  private void open(Colour colour) {
    switch (colour) {
      case RED:
        router.open(Red.class);
        break;
      case GREEN:
        router.open(Green.class);
        break;
      default:
        router.open(Blue.class);
    }
  }

  private void openIf(boolean wanted) {
    if (wanted) {
      router.open(Red.class);
    }
  }
}
