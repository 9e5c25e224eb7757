package dev.seedwalk.tasks;

import android.app.Activity;
import android.content.ActivityNotFoundException;
import android.content.Intent;
import android.content.res.Configuration;
import android.net.Uri;
import android.os.Bundle;
import android.util.Log;
import android.widget.TextView;
import android.widget.Toast;
import java.util.HashMap;
import java.util.Map;

/** Logs its callbacks under a name such as Plain2, and carries out the order typed into it. */
public abstract class LoggingActivity extends Activity {
  private static final Map<String, Integer> INSTANCES = new HashMap<>();

  private String name;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    String kind = getClass().getName().replaceAll(".*[$]", "");
    name = kind + INSTANCES.merge(kind, 1, Integer::sum);
    log(state == null ? "create" : "create from " + state.getString("name"));
    setContentView(R.layout.screen);
    this.<TextView>findViewById(R.id.name).setText(name);
    this.<TextView>findViewById(R.id.order)
        .setOnEditorActionListener(
            (field, action, key) -> {
              try {
                obey(field.getText().toString().split(" "));
              } catch (ActivityNotFoundException | ReflectiveOperationException e) {
                log("caught " + e.getClass().getSimpleName());
              }
              return true;
            });
  }

  private void obey(String[] words) throws ReflectiveOperationException {
    switch (words[0]) {
      case "start" -> startActivity(intent(words));
      case "ask" -> startActivityForResult(intent(words), 7);
      case "replace" -> {
        startActivity(intent(words));
        finish();
      }
      case "answer" -> {
        setResult(RESULT_OK, new Intent().putExtra("answer", words[1]));
        finish();
      }
      case "view" -> startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse(words[1])));
      case "choose" -> {
        Intent view = new Intent(Intent.ACTION_VIEW, Uri.parse(words[1]));
        startActivityForResult(Intent.createChooser(view, null), 7);
      }
      case "up" -> onNavigateUp();
      case "affinity" -> finishAffinity();
      case "recreate" -> recreate();
      case "toast" -> log("toast has view " + (Toast.makeText(this, "", 0).getView() != null));
      default -> throw new IllegalArgumentException(words[0]);
    }
  }

  /** The words after the verb are an activity and the names of flags. */
  private Intent intent(String[] words) throws ReflectiveOperationException {
    Intent intent = new Intent().setClassName(this, Screens.class.getName() + "$" + words[1]);
    for (int i = 2; i < words.length; i++) {
      intent.addFlags(Intent.class.getField("FLAG_ACTIVITY_" + words[i]).getInt(null));
    }
    return intent;
  }

  private void log(String event) {
    Log.i("life", name + " " + event);
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putString("name", name);
    log("save");
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    log(
        "result "
            + request
            + " "
            + result
            + " "
            + (data == null ? null : data.getStringExtra("answer")));
  }

  @Override
  protected void onNewIntent(Intent intent) {
    log("intent");
  }

  @Override
  public void onConfigurationChanged(Configuration config) {
    super.onConfigurationChanged(config);
    log(config.orientation == Configuration.ORIENTATION_PORTRAIT ? "portrait" : "landscape");
  }

  @Override
  protected void onStart() {
    super.onStart();
    log("start");
  }

  @Override
  protected void onRestart() {
    super.onRestart();
    log("restart");
  }

  @Override
  protected void onResume() {
    super.onResume();
    log("resume");
  }

  @Override
  protected void onPause() {
    super.onPause();
    log("pause");
  }

  @Override
  protected void onStop() {
    super.onStop();
    log("stop");
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    log("destroy");
  }
}
