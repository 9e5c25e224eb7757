package dev.seedwalk.host.screen;

import dev.seedwalk.host.boot.Reflect;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Looks into the app's objects without running its code, and without needing their names. */
final class AppObjects {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          if (type.isArray() || Reflect.isPlatform(type)) {
            return fields;
          }
          fields.addAll(get(type.getSuperclass()));
          try {
            for (Field field : type.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                fields.add(field);
              }
            }
          } catch (LinkageError e) {
            // A field's type is missing. The app can live with that, so this class is passed over.
            return fields;
          }
          return fields;
        }
      };

  private AppObjects() {}

  /** The values of the fields that the app's classes declare, without nulls. */
  static List<Object> valuesOf(Object object) {
    List<Object> values = new ArrayList<>();
    for (Field field : FIELDS.get(object.getClass())) {
      Object value = Reflect.read(field, object);
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  /** Whether one of the object's fields holds this very value. */
  static boolean holds(Object object, Object value) {
    for (Field field : FIELDS.get(object.getClass())) {
      if (field.getType().isInstance(value) && Reflect.read(field, object) == value) {
        return true;
      }
    }
    return false;
  }

  /** The value of the field with this name, or null if there is none. */
  static Object named(Object object, String name) {
    for (Field field : FIELDS.get(object.getClass())) {
      if (field.getName().equals(name)) {
        return Reflect.read(field, object);
      }
    }
    return null;
  }
}
