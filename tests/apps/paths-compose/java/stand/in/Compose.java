package stand.in;

import android.app.Activity;
import androidx.compose.runtime.ComposableLambda;
import androidx.compose.runtime.Composer;
import androidx.navigation.NavController;
import kotlin.Function0;
import kotlin.Function1;

/**
 * Stands in for Compose, which needs Kotlin's compiler: the types of its functions, under other
 * names.
 */
public final class Compose {
  private Compose() {}

  /** A modifier. */
  public interface Decoration {}

  public static void start(Activity activity, ComposableLambda content) {}

  public static void host(
      NavController controller, String start, Function1 builder, Composer composer) {}

  public static void route(NavController builder, String route, ComposableLambda content) {}

  public static void label(String text, Composer composer) {}

  public static void button(Function0 onClick, ComposableLambda content, Composer composer) {
    touch(null, onClick);
  }

  private static Decoration touch(Decoration decoration, Function0 onClick) {
    return decoration;
  }
}
