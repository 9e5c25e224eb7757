package dev.seedwalk.host.boot;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.robolectric.util.Util;

/** Reaches the framework's private members. A missing member is the host's fault: a link error. */
public final class Reflect {
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          Map<String, Field> fields = new HashMap<>();
          for (Field field : type.getDeclaredFields()) {
            fields.put(field.getName(), field);
          }
          return fields;
        }
      };

  private static final ClassValue<Map<String, List<Method>>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          Map<String, List<Method>> methods = new HashMap<>();
          for (Method method : type.getDeclaredMethods()) {
            methods.computeIfAbsent(method.getName(), name -> new ArrayList<>(1)).add(method);
          }
          return methods;
        }
      };

  private Reflect() {}

  /** Loads a class of the platform without initialising it. */
  public static Class<?> type(String name) {
    try {
      return Class.forName(name, false, Reflect.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new LinkageError(name, e);
    }
  }

  /** Reads a field that a platform class of {@code target} declares. */
  public static <T> T get(Object target, String name) {
    return read(field(target.getClass(), name), target);
  }

  /** Writes a field that a platform class of {@code target} declares. */
  public static void set(Object target, String name, Object value) {
    write(field(target.getClass(), name), target, value);
  }

  /** Reads a static field. */
  public static <T> T getStatic(Class<?> type, String name) {
    return read(field(type, name), null);
  }

  /** Writes a static field. */
  public static void setStatic(Class<?> type, String name, Object value) {
    write(field(type, name), null, value);
  }

  /** Calls a platform method that takes these arguments. */
  public static <T> T call(Object target, String name, Object... arguments) {
    return invoke(method(target.getClass(), name, arguments), target, arguments);
  }

  /** Calls a static method that takes these arguments. */
  public static <T> T callStatic(Class<?> type, String name, Object... arguments) {
    return invoke(method(type, name, arguments), null, arguments);
  }

  /** Calls the constructor that takes these arguments. */
  public static <T> T construct(Class<T> type, Object... arguments) {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (accepts(constructor, arguments)) {
        try {
          constructor.setAccessible(true);
          return type.cast(constructor.newInstance(arguments));
        } catch (ReflectiveOperationException e) {
          throw rethrow(e);
        }
      }
    }
    throw new NoSuchMethodError(type.getName() + ".<init>");
  }

  /** Calls a method, throwing whatever it throws. */
  @SuppressWarnings("unchecked")
  public static <T> T invoke(Method method, Object target, Object... arguments) {
    try {
      return (T) method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw rethrow(e);
    }
  }

  /** Reads a field. */
  @SuppressWarnings("unchecked")
  public static <T> T read(Field field, Object target) {
    try {
      field.setAccessible(true);
      return (T) field.get(target);
    } catch (IllegalAccessException e) {
      throw rethrow(e);
    }
  }

  /** Gives a framework class's static fields the values that they have in a new process. */
  public static void reinitialize(Class<?> type) {
    for (Field field : FIELDS.get(type).values()) {
      int modifiers = field.getModifiers();
      if (Modifier.isStatic(modifiers)
          && !Modifier.isFinal(modifiers)
          && !field.getType().isPrimitive()
          && field.getType() != String.class) {
        field.setAccessible(true);
        write(field, null, null);
      }
    }
    if (METHODS.get(type).containsKey("__staticInitializer__")) {
      callStatic(type, "__staticInitializer__");
    }
  }

  /** Whether the class is Android's, Java's or the host's, and not the app's. */
  public static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null
        || loader == Reflect.class.getClassLoader()
        || loader == ClassLoader.getPlatformClassLoader();
  }

  private static void write(Field field, Object target, Object value) {
    try {
      field.set(target, value);
    } catch (IllegalAccessException e) {
      throw rethrow(e);
    }
  }

  private static Field field(Class<?> type, String name) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      Field field = isPlatform(owner) ? FIELDS.get(owner).get(name) : null;
      if (field != null) {
        field.setAccessible(true);
        return field;
      }
    }
    throw new NoSuchFieldError(type.getName() + "." + name);
  }

  private static Method method(Class<?> type, String name, Object[] arguments) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (isPlatform(owner)) {
        for (Method method : METHODS.get(owner).getOrDefault(name, List.of())) {
          if (accepts(method, arguments)) {
            method.setAccessible(true);
            return method;
          }
        }
      }
    }
    throw new NoSuchMethodError(type.getName() + "." + name);
  }

  private static boolean accepts(Executable code, Object[] arguments) {
    if (code.getParameterCount() != arguments.length) {
      return false;
    }
    Class<?>[] types = code.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (arguments[i] != null && !types[i].isPrimitive() && !types[i].isInstance(arguments[i])) {
        return false;
      }
    }
    return true;
  }

  private static Error rethrow(ReflectiveOperationException e) {
    if (e instanceof InvocationTargetException) {
      throw Util.sneakyThrow(e.getCause());
    }
    return new LinkageError(e.getMessage(), e);
  }
}
