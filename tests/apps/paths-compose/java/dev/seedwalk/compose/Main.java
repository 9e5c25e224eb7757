package dev.seedwalk.compose;

import android.app.Activity;
import android.os.Bundle;
import androidx.compose.material3.MenuKt;
import androidx.compose.runtime.ComposableLambda;
import androidx.compose.runtime.Composer;
import androidx.compose.runtime.MutableState;
import androidx.navigation.NavController;
import kotlin.Function0;
import kotlin.Function2;
import stand.in.Compose;

/** Three destinations, two dialogs and a menu, written as Compose's compiler would leave them. */
public final class Main extends Activity {
  private final NavController controller = new NavController();
  private final MutableState asking = new MutableState(Compose::recompose);
  private final MutableState telling = new MutableState(Compose::recompose);
  private final MutableState expanded = new MutableState(Compose::recompose);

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
    button("Ask", set(asking, true), composer);
    button("Tell", set(telling, true), composer);
    button("More", set(expanded, true), composer);
    if ((Boolean) asking.getValue()) {
      Compose.alert(set(asking, false), lambda(buttons("Yes", () -> go("about"))), composer);
    }
    if ((Boolean) telling.getValue()) {
      Compose.alert(set(telling, false), lambda(buttons("Close", set(telling, false))), composer);
    }
    ComposableLambda items = lambda((inner, changed) -> item((Composer) inner));
    MenuKt.DropdownMenu((Boolean) expanded.getValue(), set(expanded, false), items, composer);
    return button("Unknown", () -> go(getCallingPackage()), composer);
  }

  private Object item(Composer composer) {
    MenuKt.DropdownMenuItem(lambda(text("Help")), () -> go("about"), composer);
    return null;
  }

  private static Function0 set(MutableState state, boolean value) {
    return () -> {
      state.setValue(value);
      return null;
    };
  }

  private static Function2 buttons(String text, Function0 onClick) {
    return (composer, changed) -> button(text, onClick, (Composer) composer);
  }

  private Object go(String route) {
    controller.navigate(route);
    return null;
  }

  private static Object button(String text, Function0 onClick, Composer composer) {
    Compose.button(onClick, lambda(text(text)), composer);
    return null;
  }

  private static Function2 text(String text) {
    return (composer, changed) -> {
      Compose.label(text, (Composer) composer);
      return null;
    };
  }

  private static ComposableLambda lambda(Function2 block) {
    return new ComposableLambda(0, true, block);
  }
}
