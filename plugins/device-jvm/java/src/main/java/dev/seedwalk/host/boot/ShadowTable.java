package dev.seedwalk.host.boot;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.robolectric.Shadows;
import org.robolectric.internal.ClassTracker;
import org.robolectric.internal.ShadowProvider;
import org.robolectric.internal.bytecode.ShadowMap;

/** Says which of Robolectric's shadows apply, and what the host puts in their place. */
public final class ShadowTable {
  private final List<Class<?>> shadows = new ArrayList<>();
  private final Set<String> realClasses = new HashSet<>();
  private final Set<String> realMethods = new HashSet<>();
  private final Map<String, List<Method>> patches = new HashMap<>();

  /** Uses these Robolectric-style shadows in place of the stock ones of the same classes. */
  public void add(Class<?>... shadowClasses) {
    shadows.addAll(List.of(shadowClasses));
  }

  /** Lets the framework's own code run: for the named methods, or else for the whole class. */
  public void real(String className, String... methods) {
    if (methods.length == 0) {
      realClasses.add(className);
    }
    for (String method : methods) {
      realMethods.add(key(className, method));
    }
  }

  /** Applies every {@link Patch} that these classes declare. */
  public void patches(Class<?>... holders) {
    for (Class<?> holder : holders) {
      for (Method method : holder.getDeclaredMethods()) {
        Patch patch = method.getAnnotation(Patch.class);
        if (patch != null) {
          method.setAccessible(true);
          String name = patch.method().isEmpty() ? method.getName() : patch.method();
          patches.computeIfAbsent(key(patch.value(), name), k -> new ArrayList<>()).add(method);
        }
      }
    }
  }

  Collection<List<Method>> allPatches() {
    return patches.values();
  }

  List<Method> patchesOf(Class<?> type, String method) {
    return patches.getOrDefault(key(type.getName(), method), List.of());
  }

  boolean isReal(Class<?> type, String method) {
    return realMethods.contains(key(type.getName(), method));
  }

  ShadowMap toShadowMap() {
    return ShadowMap.createFromShadowProviders(List.of(new KeptShadows()))
        .newBuilder()
        .addShadowClasses(shadows.toArray(new Class<?>[0]))
        .build();
  }

  private static String key(String className, String method) {
    return className.concat("#").concat(method);
  }

  private final class KeptShadows implements ShadowProvider {
    private final Shadows stock = new Shadows();

    @Override
    public void reset(ClassTracker tracker) {
      stock.reset(tracker);
    }

    @Override
    public String[] getProvidedPackageNames() {
      return stock.getProvidedPackageNames();
    }

    @Override
    public Collection<Map.Entry<String, String>> getShadows() {
      List<Map.Entry<String, String>> kept = new ArrayList<>(stock.getShadows());
      kept.removeIf(entry -> realClasses.contains(entry.getKey()));
      return kept;
    }

    @Override
    public Map<String, String> getShadowPickerMap() {
      Map<String, String> kept = new HashMap<>(stock.getShadowPickerMap());
      kept.keySet().removeAll(realClasses);
      return kept;
    }
  }
}
