package dev.seedwalk.login;

import android.net.ConnectivityManager;
import android.net.Network;
import android.text.InputType;
import android.util.Log;
import android.widget.EditText;
import android.widget.TextView;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.URL;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.json.JSONObject;

/** Logs in with HttpURLConnection, and is careless with the password. */
public final class LoginActivity extends Page {
  private boolean online;

  @Override
  void build() {
    if (session().contains("token")) {
      startOver(HomeActivity.class);
      return;
    }
    getSystemService(ConnectivityManager.class)
        .registerDefaultNetworkCallback(
            new ConnectivityManager.NetworkCallback() {
              @Override
              public void onAvailable(Network network) {
                online = true;
              }
            });
    text("Welcome back");
    EditText email = field(R.id.email, "E-mail", InputType.TYPE_TEXT_VARIATION_EMAIL_ADDRESS);
    EditText password = field(R.id.password, "Password", InputType.TYPE_TEXT_VARIATION_PASSWORD);
    TextView status = text("");
    button(
        "Log in",
        () -> send(status, () -> logIn(email.getText().toString(), password.getText().toString())));
  }

  private EditText field(int id, String hint, int variation) {
    EditText field = new EditText(this);
    field.setId(id);
    field.setHint(hint);
    field.setInputType(InputType.TYPE_CLASS_TEXT | variation);
    column.addView(field);
    return field;
  }

  private String logIn(String email, String password) throws Exception {
    String form = "email=" + email + "&password=" + URLEncoder.encode(password, "UTF-8");
    Log.e("login", "Sending " + form);
    HttpURLConnection request = (HttpURLConnection) new URL(server() + "/session").openConnection();
    request.setDoOutput(true);
    request.getOutputStream().write(form.getBytes(StandardCharsets.UTF_8));
    if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
      return "Wrong password";
    }
    if (!online
        || !getSystemService(ConnectivityManager.class).getActiveNetworkInfo().isConnected()) {
      return "The phone says that it is offline";
    }
    String answer = new BufferedReader(new InputStreamReader(request.getInputStream())).readLine();
    session()
        .edit()
        .putString("token", new JSONObject(answer).getString("token"))
        .putString("cookie", request.getHeaderField("Set-Cookie"))
        .putString("form", form)
        .putString("password", password)
        .apply();
    runOnUiThread(() -> startOver(HomeActivity.class));
    return "";
  }
}
