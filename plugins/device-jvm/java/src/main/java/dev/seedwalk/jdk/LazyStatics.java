package dev.seedwalk.jdk;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/**
 * A class loader that runs its classes' static initialisers itself. The patched JDK tells it when
 * reflection would have made the JVM run one.
 */
public abstract class LazyStatics extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  protected LazyStatics(ClassLoader parent) {
    super(parent);
  }

  /** Initialises one of this loader's classes, unless that is done or under way. */
  protected abstract void initialize(Class<?> type);

  /** Hook: a field is about to be read or written by reflection. */
  public static void beforeAccess(Field field) {
    found(field.getDeclaringClass(), Modifier.isStatic(field.getModifiers()));
  }

  /** Hook: {@code Class.forName} is about to return. */
  public static Class<?> found(Class<?> type, boolean initialize) {
    if (initialize && type.getClassLoader() instanceof LazyStatics loader) {
      loader.initialize(type);
    }
    return type;
  }
}
