package androidx.compose.runtime;

/** The wrapper around a composable lambda. */
public final class ComposableLambda {
  public ComposableLambda(int key, boolean tracked, Object block) {}
}
