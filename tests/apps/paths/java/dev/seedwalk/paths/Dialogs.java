package dev.seedwalk.paths;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.Dialog;
import android.app.DialogFragment;
import android.app.ProgressDialog;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;

/** Every kind of dialog. */
public final class Dialogs extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.dialogs);
    findViewById(R.id.ask_red).setOnClickListener(view -> ask(Red.class));
    findViewById(R.id.ask_green).setOnClickListener(view -> ask(Green.class));
    findViewById(R.id.choose).setOnClickListener(view -> choose());
    findViewById(R.id.custom).setOnClickListener(view -> showSheet());
    findViewById(R.id.managed).setOnClickListener(view -> showManaged());
    findViewById(R.id.fragment)
        .setOnClickListener(view -> new Leave().show(getFragmentManager(), "leave"));
    findViewById(R.id.first).setOnClickListener(view -> new AlertDialog.Builder(this).show());
    findViewById(R.id.second).setOnClickListener(view -> new AlertDialog.Builder(this).show());
    findViewById(R.id.busy).setOnClickListener(view -> work());
  }

  private void ask(Class<?> page) {
    AlertDialog.Builder builder = new AlertDialog.Builder(this);
    builder.setPositiveButton("Yes", (dialog, which) -> new Router(this).open(page));
    builder.setNegativeButton("No", null);
    builder.show();
  }

  private void choose() {
    AlertDialog.Builder builder = new AlertDialog.Builder(this);
    builder.setItems(
        R.array.colours,
        (dialog, which) -> new Router(this).open(which == 0 ? Red.class : Green.class));
    builder.create().show();
  }

  private void showSheet() {
    Dialog sheet = new Dialog(this);
    sheet.setContentView(R.layout.sheet);
    sheet.findViewById(R.id.sheet_red).setOnClickListener(view -> new Router(this).open(Red.class));
    sheet.findViewById(R.id.sheet_close).setOnClickListener(view -> sheet.dismiss());
    sheet.show();
  }

  private void showManaged() {
    showDialog(2);
  }

  private void work() {
    ProgressDialog progress = new ProgressDialog(this);
    progress.show();
    new Handler(Looper.getMainLooper()).post(progress::dismiss);
  }

  @Override
  protected Dialog onCreateDialog(int id) {
    return new AlertDialog.Builder(this).setNeutralButton(id == 2 ? "Two" : "Other", null).create();
  }

  /** Finishes its activity. */
  public static final class Leave extends DialogFragment {
    @Override
    public Dialog onCreateDialog(Bundle saved) {
      return new AlertDialog.Builder(getActivity())
          .setPositiveButton("Leave", (dialog, which) -> getActivity().finish())
          .create();
    }
  }
}
