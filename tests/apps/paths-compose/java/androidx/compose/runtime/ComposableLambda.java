package androidx.compose.runtime;

import kotlin.Function2;

/** The wrapper around a composable lambda. */
public final class ComposableLambda {
  private final Object block;

  public ComposableLambda(int key, boolean tracked, Object block) {
    this.block = block;
  }

  public void invoke(Composer composer) {
    ((Function2) block).invoke(composer, 0);
  }
}
