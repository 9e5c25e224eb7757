package dev.seedwalk.compose;

import android.app.Activity;
import android.os.Bundle;
import androidx.compose.runtime.ComposableLambda;
import androidx.compose.runtime.Composer;
import androidx.navigation.NavController;
import kotlin.Function0;
import kotlin.Function2;
import stand.in.Compose;

/** Three destinations, written as Compose's compiler would leave them. */
public final class Main extends Activity {
  private final NavController controller = new NavController();

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Compose.start(this, lambda((composer, changed) -> host((Composer) composer)));
  }

  private Object host(Composer composer) {
    Compose.host(controller, "home", builder -> routes(), composer);
    return null;
  }

  private Object routes() {
    Compose.route(controller, "home", lambda((composer, changed) -> home((Composer) composer)));
    Compose.route(controller, "about", lambda((composer, changed) -> null));
    Compose.route(
        controller,
        "note/{id}",
        lambda(
            (composer, changed) -> button("Back", controller::popBackStack, (Composer) composer)));
    return null;
  }

  private Object home(Composer composer) {
    button("About", () -> go("about"), composer);
    button("Note", () -> go("note/" + getTaskId()), composer);
    return button("Unknown", () -> go(getCallingPackage()), composer);
  }

  private Object go(String route) {
    controller.navigate(route);
    return null;
  }

  private static Object button(String text, Function0 onClick, Composer composer) {
    Compose.button(
        onClick,
        lambda(
            (inner, changed) -> {
              Compose.label(text, (Composer) inner);
              return null;
            }),
        composer);
    return null;
  }

  private static ComposableLambda lambda(Function2 block) {
    return new ComposableLambda(0, true, block);
  }
}
