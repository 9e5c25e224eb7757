package androidx.compose.runtime;

/** A value whose change composes the screen again. */
public final class MutableState {
  private final Runnable recompose;
  private Object value = Boolean.FALSE;

  public MutableState(Runnable recompose) {
    this.recompose = recompose;
  }

  public Object getValue() {
    return value;
  }

  public void setValue(Object next) {
    value = next;
    recompose.run();
  }
}
