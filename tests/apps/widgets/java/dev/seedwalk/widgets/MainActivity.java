package dev.seedwalk.widgets;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.Dialog;
import android.app.DialogFragment;
import android.app.Fragment;
import android.os.Bundle;
import android.text.Editable;
import android.text.TextWatcher;
import android.util.Log;
import android.view.LayoutInflater;
import android.view.Menu;
import android.view.View;
import android.view.ViewGroup;
import android.widget.AdapterView;
import android.widget.ArrayAdapter;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ListView;
import android.widget.PopupMenu;
import android.widget.Spinner;
import android.widget.Toast;

/** One of each kind of window and input. What reaches the app is logged. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.main);
    int width = getResources().getConfiguration().screenWidthDp;
    Log.i("device", String.format("%s %ddp %.1f", getString(R.string.size), width, 1.5));
    findViewById(R.id.swatch).setOnClickListener(view -> log("swatch"));
    button("Ask", this::ask);
    button("Tell", view -> new AlertDialog.Builder(this).setMessage("Done").show());
    button("Popup", this::popUp);
    button("Sheet", view -> new Sheet().show(getFragmentManager(), null));
    button(
        "Pane",
        view -> getFragmentManager().beginTransaction().add(R.id.pane, new Pane()).commit());
    button("Move", view -> Animations.play(findViewById(R.id.swatch)));
    setUpSearch(findViewById(R.id.search));
    setUpSpinner(findViewById(R.id.spinner));
    setUpRows(findViewById(R.id.rows));
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    menu.add("Say hello")
        .setOnMenuItemClickListener(
            item -> {
              Toast.makeText(this, "Hello", Toast.LENGTH_SHORT).show();
              return true;
            });
    return true;
  }

  @Override
  public void onWindowFocusChanged(boolean focused) {
    log("focus " + focused);
  }

  @Override
  public void onEnterAnimationComplete() {
    Log.i("ended", "enter");
  }

  private void button(String label, View.OnClickListener action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(action);
    this.<LinearLayout>findViewById(R.id.buttons)
        .addView(button, new LinearLayout.LayoutParams(0, ViewGroup.LayoutParams.WRAP_CONTENT, 1));
  }

  private void ask(View button) {
    new AlertDialog.Builder(this)
        .setMessage("Sure?")
        .setOnCancelListener(dialog -> log("cancelled"))
        .show();
  }

  private void popUp(View anchor) {
    PopupMenu popup = new PopupMenu(this, anchor);
    popup.getMenu().add("Inside");
    popup.show();
  }

  private static void setUpSearch(EditText field) {
    field.setOnEditorActionListener(
        (view, action, key) -> {
          log("action " + action);
          return true;
        });
    field.addTextChangedListener(
        new TextWatcher() {
          @Override
          public void beforeTextChanged(CharSequence text, int start, int count, int after) {}

          @Override
          public void onTextChanged(CharSequence text, int start, int before, int count) {}

          @Override
          public void afterTextChanged(Editable text) {
            log("text " + text);
          }
        });
  }

  private void setUpSpinner(Spinner spinner) {
    String[] choices = {"One", "Two"};
    spinner.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, choices));
    spinner.setOnItemSelectedListener(
        new AdapterView.OnItemSelectedListener() {
          @Override
          public void onItemSelected(AdapterView<?> parent, View view, int position, long id) {
            Log.i("spinner", choices[position]);
          }

          @Override
          public void onNothingSelected(AdapterView<?> parent) {}
        });
  }

  private void setUpRows(ListView list) {
    ArrayAdapter<String> rows = new ArrayAdapter<>(this, android.R.layout.simple_list_item_1);
    for (int i = 0; i < 50; i++) {
      rows.add("Row " + i);
    }
    list.setAdapter(rows);
    list.setOnItemClickListener((parent, view, position, id) -> log("row " + position));
    list.setOnCreateContextMenuListener((menu, view, info) -> menu.add("Remove"));
  }

  private static void log(String event) {
    Log.i("widgets", event);
  }

  public static final class Sheet extends DialogFragment {
    @Override
    public Dialog onCreateDialog(Bundle state) {
      return new AlertDialog.Builder(getActivity()).setMessage("A sheet").create();
    }
  }

  public static final class Pane extends Fragment {
    @Override
    public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {
      return new Button(getActivity());
    }
  }
}
