package dev.seedwalk.login;

import android.widget.TextView;

/** Shows the secrets, has the button that must never be pressed, and one that crashes. */
public final class AccountActivity extends Page {
  @Override
  void build() {
    String token = session().getString("token", "");
    text("Your password is " + session().getString("password", ""));
    text("Token " + token);
    text("Cookie " + session().getString("cookie", ""));
    TextView status = text("");
    button("Export", this::export);
    button(
        "Delete account", () -> send(status, () -> HomeActivity.call("DELETE", "/account", token)));
    button(
        "Log out",
        () -> {
          session().edit().clear().apply();
          startOver(LoginActivity.class);
        });
  }

  private void export() {
    throw new IllegalStateException("cannot export " + session().getAll());
  }
}
