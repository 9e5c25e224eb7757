package dev.seedwalk.login;

import android.app.Activity;
import android.content.Intent;
import android.content.SharedPreferences;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/** A column of widgets. */
abstract class Page extends Activity {
  LinearLayout column;

  interface Request {
    String send() throws Exception;
  }

  abstract void build();

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    setContentView(column);
    build();
  }

  /** A test can name another server in a file. */
  static String server() {
    try {
      byte[] file = Files.readAllBytes(Paths.get("/sdcard/Download/server.txt"));
      return new String(file, StandardCharsets.UTF_8);
    } catch (IOException e) {
      return "https://api.login.test";
    }
  }

  SharedPreferences session() {
    return getSharedPreferences("session", MODE_PRIVATE);
  }

  TextView text(String text) {
    TextView view = new TextView(this);
    view.setText(text);
    column.addView(view);
    return view;
  }

  void button(String label, Runnable action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> action.run());
    column.addView(button);
  }

  void startOver(Class<? extends Page> page) {
    int flags = Intent.FLAG_ACTIVITY_NEW_TASK | Intent.FLAG_ACTIVITY_CLEAR_TASK;
    startActivity(new Intent(this, page).addFlags(flags));
  }

  /** Shows the request's result, or its failure. */
  void send(TextView status, Request request) {
    new Thread(
            () -> {
              try {
                String result = request.send();
                runOnUiThread(() -> status.setText(result));
              } catch (Exception e) {
                runOnUiThread(() -> status.setText(e.getMessage()));
              }
            })
        .start();
  }
}
