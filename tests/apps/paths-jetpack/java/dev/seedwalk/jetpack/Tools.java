package dev.seedwalk.jetpack;

import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import androidx.activity.result.ActivityResultLauncher;
import androidx.activity.result.contract.ActivityResultContracts;
import androidx.appcompat.app.AlertDialog;
import androidx.appcompat.app.AppCompatActivity;
import androidx.appcompat.widget.PopupMenu;
import androidx.appcompat.widget.Toolbar;
import androidx.lifecycle.MutableLiveData;
import androidx.lifecycle.ViewModel;
import androidx.lifecycle.ViewModelProvider;

/** The support libraries' stand-ins for the platform's toolbar, dialogs and menus. */
public final class Tools extends AppCompatActivity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.tools);
    Toolbar toolbar = findViewById(R.id.toolbar);
    toolbar.setOnMenuItemClickListener(
        item -> open(item.getItemId() == R.id.open_pager ? Pager.class : Settings.class));
    ActivityResultLauncher<Intent> launcher =
        registerForActivityResult(
            new ActivityResultContracts.StartActivityForResult(), result -> {});
    findViewById(R.id.launch)
        .setOnClickListener(view -> launcher.launch(new Intent(this, Red.class)));
    findViewById(R.id.alert).setOnClickListener(view -> alert());
    findViewById(R.id.popup).setOnClickListener(this::popup);
    findViewById(R.id.dialog)
        .setOnClickListener(view -> new Question().show(getSupportFragmentManager(), "question"));
    Model model = new ViewModelProvider(this).get(Model.class);
    model.saved.observe(this, done -> open(Green.class));
    findViewById(R.id.observed).setOnClickListener(view -> model.saved.setValue(true));
  }

  private void alert() {
    new AlertDialog.Builder(this)
        .setPositiveButton("Green", (dialog, which) -> open(Green.class))
        .setNegativeButton("No", null)
        .show();
  }

  private void popup(View anchor) {
    PopupMenu popup = new PopupMenu(this, anchor);
    popup.getMenu().add(0, 1, 0, "Red");
    popup.getMenu().add(0, 2, 0, "Green");
    popup.setOnMenuItemClickListener(item -> open(item.getItemId() == 1 ? Red.class : Green.class));
    popup.show();
  }

  private boolean open(Class<?> page) {
    startActivity(new Intent(this, page));
    return true;
  }

  /** Tells its page when to go on. */
  public static final class Model extends ViewModel {
    final MutableLiveData<Boolean> saved = new MutableLiveData<>();
  }
}
