package dev.seedwalk.language;

import static dev.seedwalk.language.MainActivity.report;

import java.util.Arrays;

/** Code whose DEX form, above all after R8, is unlike anything that javac writes. */
final class Bytecode {
  /** Zero, though no optimiser can know. */
  private static final int ZERO = System.nanoTime() == -1 ? 1 : 0;

  interface Shape {
    int sides();

    default String describe() {
      return sides() + " sides";
    }

    static Shape of(int sides) {
      return sides == 3 ? new Triangle() : new Square();
    }
  }

  abstract static class Polygon implements Shape {}

  /** R8 inlines this constructor, leaving a call to a superclass's on a new triangle. */
  static final class Triangle extends Polygon {
    @Override
    public int sides() {
      return 3;
    }
  }

  static final class Square implements Shape {
    @Override
    public int sides() {
      return 4;
    }

    @Override
    public String describe() {
      return Shape.super.describe() + " alike";
    }
  }

  private Bytecode() {}

  static void check() {
    report(
        "interfaces", () -> Shape.of(3 + ZERO).describe() + ", " + Shape.of(4 + ZERO).describe());
    report("handler", Bytecode::deepStackInHandler);
    report("arrays", () -> Arrays.deepToString(new float[][] {{0, 1.5f, ZERO}, new float[1]}));
    report("division", () -> 1 / ZERO);
  }

  /** The handler needs a deeper stack than the rest of the method. */
  private static String deepStackInHandler() {
    try {
      return "" + 1 / ZERO;
    } catch (ArithmeticException e) {
      return Arrays.toString(new long[] {sum(1, 2, 3, 4, 5, ZERO), sum(ZERO, 6, 7, 8, 9, 10)});
    }
  }

  private static long sum(long a, long b, long c, long d, long e, long f) {
    return a + b + c + d + e + f;
  }
}
