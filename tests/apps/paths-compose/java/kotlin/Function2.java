package kotlin;

/** A Kotlin function. */
public interface Function2 {
  Object invoke(Object a, Object b);
}
