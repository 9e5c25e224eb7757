package dev.seedwalk.host.boot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Replaces one framework method with the annotated static method, whatever shadow its class has.
 *
 * <p>The parameters are, in order: optionally a {@link java.lang.invoke.MethodHandle} to what would
 * otherwise run; the receiver, unless the method is static; and the method's own. A supertype may
 * stand for a type that cannot be named. A patch without any parameters replaces every overload.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Patch {
  /** The name of the class that declares the method. */
  String value();

  /** The method's name, if it is not the patch's; {@code __constructor__} for a constructor. */
  String method() default "";
}
