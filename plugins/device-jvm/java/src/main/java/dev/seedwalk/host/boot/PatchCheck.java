package dev.seedwalk.host.boot;

import dev.seedwalk.host.Main;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints each {@link Patch} with whether it replaces anything; one that does not fails silently.
 */
public final class PatchCheck {
  private PatchCheck() {}

  /** Prints a line for each patch: {@code applies} or {@code unused}, then its name. */
  public static void main(String[] arguments) {
    for (List<Method> patches : Main.shadows().allPatches()) {
      for (Method patch : patches) {
        System.out.println((applies(patch) ? "applies " : "unused ") + patch);
      }
    }
  }

  private static boolean applies(Method patch) {
    Patch target = patch.getAnnotation(Patch.class);
    Class<?> owner = Reflect.type(target.value());
    String name = target.method().isEmpty() ? patch.getName() : target.method();
    boolean isConstructor = name.equals("__constructor__");
    for (Executable code :
        isConstructor ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
      List<Class<?>> parameters = new ArrayList<>(List.of(code.getParameterTypes()));
      if (!Modifier.isStatic(code.getModifiers())) {
        parameters.add(0, owner);
      }
      if ((isConstructor || code.getName().equals(name)) && Linker.fits(patch, parameters)) {
        return true;
      }
    }
    return false;
  }
}
