package kotlin;

/** A Kotlin function. */
public interface Function0 {
  Object invoke();
}
