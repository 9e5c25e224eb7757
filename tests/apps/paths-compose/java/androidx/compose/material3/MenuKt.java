package androidx.compose.material3;

import androidx.compose.runtime.ComposableLambda;
import androidx.compose.runtime.Composer;
import kotlin.Function0;

/** Material's composables, as an app that is not shrunk has them. */
public final class MenuKt {
  private MenuKt() {}

  public static void DropdownMenu(
      boolean expanded, Function0 onDismiss, ComposableLambda content, Composer composer) {}

  public static void DropdownMenuItem(
      ComposableLambda text, Function0 onClick, Composer composer) {}
}
