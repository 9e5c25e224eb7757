package dev.seedwalk.login;

import android.content.Intent;
import android.net.Uri;
import android.widget.TextView;
import android.widget.Toast;
import java.io.IOException;
import java.net.URL;
import okhttp3.OkHttpClient;
import okhttp3.Request.Builder;
import okhttp3.Response;

/** Calls the server with OkHttp, and lets its secrets out in every way. */
public final class HomeActivity extends Page {
  private static final OkHttpClient CLIENT = new OkHttpClient();

  static String call(String method, String path, String token) throws IOException {
    Builder request = new Builder().url(server() + path).header("Authorization", "Bearer " + token);
    try (Response response = CLIENT.newCall(request.method(method, null).build()).execute()) {
      return response.body().string();
    }
  }

  @Override
  void build() {
    String token = session().getString("token", "");
    send(text("Loading"), () -> call("GET", "/greeting", token));
    TextView status = text("");
    button("Account", () -> startActivity(new Intent(this, AccountActivity.class)));
    button("Rate", () -> send(status, () -> "" + new URL("https://ads.login.test").getContent()));
    button("Remind me", () -> Toast.makeText(this, session().getAll().toString(), 0).show());
    Uri help = Uri.parse("https://help.login.test/?" + session().getString("form", ""));
    button("Help", () -> startActivity(new Intent(Intent.ACTION_VIEW, help)));
  }
}
