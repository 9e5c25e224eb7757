package kotlin;

/** A Kotlin function. */
public interface Function1 {
  Object invoke(Object a);
}
