package dev.seedwalk.host.screen;

import android.app.Activity;
import android.content.Context;
import android.view.View;
import dev.seedwalk.host.boot.Reflect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Finds the route of Jetpack Navigation's current destination. R8 leaves none of its names, so it
 * is recognised by a law of its data: a destination's id is the hash of a URI made from its route.
 */
final class Routes {
  private static final String ROUTE_URI = "android-app://androidx.navigation/";

  /** Activity, Back dispatcher, its callbacks, a callback, the controller; and room to spare. */
  private static final int MAX_DEPTH = 7;

  private static final int MAX_OBJECTS = 4_000;
  private static final int MAX_MISSES = 8;

  private Activity searched;
  private int misses;

  /** The controller's back stack, which stays the same object. */
  private List<?> backStack;

  /** The route pattern, or empty. */
  String current(Activity activity) {
    if (activity != searched) {
      searched = activity;
      misses = 0;
      backStack = null;
    }
    if ((backStack == null || backStack.isEmpty()) && misses < MAX_MISSES) {
      backStack = findBackStack(activity);
      misses += backStack == null ? 1 : 0;
    }
    String route =
        backStack == null || backStack.isEmpty()
            ? null
            : routeOfEntry(backStack.get(backStack.size() - 1));
    return route == null ? "" : route;
  }

  private static List<?> findBackStack(Activity activity) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> level = List.of(activity);
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      List<Object> next = new ArrayList<>();
      for (Object object : level) {
        for (Object value : referents(object)) {
          if (seen.size() < MAX_OBJECTS && isWorthFollowing(value) && seen.add(value)) {
            if (isBackStack(value)) {
              return (List<?>) value;
            }
            next.add(value);
          }
        }
      }
      level = next;
    }
    return null;
  }

  /** It is one of Kotlin's deques, unlike the copies that the controller publishes. */
  private static boolean isBackStack(Object value) {
    return value instanceof java.util.AbstractList<?> list
        && !Reflect.isPlatform(value.getClass())
        && AppObjects.valuesOf(value).stream().anyMatch(field -> field instanceof Object[])
        && list.size() >= 2
        && routeOfEntry(list.get(list.size() - 1)) != null;
  }

  private static List<Object> referents(Object object) {
    if (object instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (object instanceof Collection<?> items && Reflect.isPlatform(object.getClass())) {
      return new ArrayList<>(items);
    }
    return AppObjects.valuesOf(object);
  }

  private static boolean isWorthFollowing(Object value) {
    return value != null
        && !(value instanceof View || value instanceof Context)
        && (value instanceof Object[]
            || value instanceof Collection
            || !Reflect.isPlatform(value.getClass()));
  }

  private static String routeOfEntry(Object entry) {
    if (entry != null) {
      for (Object destination : AppObjects.valuesOf(entry)) {
        String route = routeOfDestination(destination);
        if (route != null) {
          return route;
        }
      }
    }
    return null;
  }

  /** Newer versions keep the id and the route in a helper object. */
  private static String routeOfDestination(Object destination) {
    List<Object> fields = AppObjects.valuesOf(destination);
    String route = routeAmong(fields);
    for (int i = 0; route == null && i < fields.size(); i++) {
      if (AppObjects.holds(fields.get(i), destination)) {
        route = routeAmong(AppObjects.valuesOf(fields.get(i)));
      }
    }
    return route;
  }

  private static String routeAmong(List<Object> fields) {
    for (Object field : fields) {
      if (field instanceof String route && fields.contains((ROUTE_URI + route).hashCode())) {
        return route;
      }
    }
    return null;
  }
}
