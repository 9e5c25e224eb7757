package dev.seedwalk.host.boot;

import static java.lang.invoke.MethodType.methodType;

import dev.seedwalk.jdk.DeviceClock;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import org.robolectric.android.AndroidSdkShadowMatcher;
import org.robolectric.interceptors.AndroidInterceptors;
import org.robolectric.internal.bytecode.Interceptor;
import org.robolectric.internal.bytecode.Interceptors;
import org.robolectric.internal.bytecode.RobolectricInternals;
import org.robolectric.internal.bytecode.ShadowImpl;
import org.robolectric.internal.bytecode.ShadowMap;
import org.robolectric.internal.bytecode.ShadowWrangler;
import org.robolectric.internal.bytecode.ShadowedObject;
import org.robolectric.shadow.api.Shadow;

/** Decides, once for each framework method, whether a patch, a shadow or its own code runs. */
public final class Linker {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private static ShadowTable table;
  private static ShadowMap shadowMap;
  private static AndroidSdkShadowMatcher matcher;
  private static ShadowWrangler wrangler;
  private static Interceptors interceptors;
  private static MethodHandle shadowOf;

  private Linker() {}

  /** Must be called before any framework class is initialised. */
  static void install(ShadowTable shadows, int apiLevel) throws ReflectiveOperationException {
    table = shadows;
    interceptors = new Interceptors(AndroidInterceptors.all());
    shadowOf = LOOKUP.findVirtual(ShadowedObject.class, "$$robo$getData", methodType(Object.class));
    shadowMap = shadows.toShadowMap();
    matcher = new AndroidSdkShadowMatcher(apiLevel);
    wrangler = new ShadowWrangler(shadowMap, matcher, interceptors, List.of());
    Reflect.setStatic(RobolectricInternals.class, "classHandler", wrangler);
    Reflect.setStatic(RobolectricInternals.class, "classLoader", Linker.class.getClassLoader());
    Reflect.setStatic(Shadow.class, "SHADOW_IMPL", new ShadowImpl());
  }

  /** Whether one of Robolectric's fakes stands in for the class. */
  public static boolean isShadowed(Class<?> type) {
    return shadowMap.getShadowInfo(type, matcher) != null;
  }

  /** Makes the shadow object of an instance of {@code type}. */
  public static MethodHandle shadowCreator(Class<?> type) {
    return wrangler.getShadowCreator(type);
  }

  /** What runs when the framework's method is called. */
  public static MethodHandle method(
      Class<?> owner,
      String name,
      MethodType type,
      MethodHandle original,
      boolean isStatic,
      boolean isNative)
      throws IllegalAccessException {
    MethodHandle target =
        table.isReal(owner, name)
            ? null
            : wrangler.findShadowMethodHandle(owner, name, type, isStatic, isNative);
    if (target == null) {
      target = original;
    } else if (!isStatic && target.type().parameterType(0) != owner) {
      MethodType toShadow = methodType(target.type().parameterType(0), type.parameterType(0));
      target = MethodHandles.filterArguments(target, 0, shadowOf.asType(toShadow));
    }
    target = target.asFixedArity().asType(type);
    for (Method patch : table.patchesOf(owner, name)) {
      target = apply(patch, target);
    }
    return target;
  }

  /** What runs when the framework calls a method that Robolectric intercepts. */
  public static MethodHandle intrinsic(String owner, String name, MethodType type)
      throws ReflectiveOperationException {
    if (name.equals("nanoTime") || name.equals("currentTimeMillis")) {
      return LOOKUP.findStatic(DeviceClock.class, name, type);
    }
    Interceptor interceptor = interceptors.findInterceptor(owner, name);
    return interceptor == null
        ? MethodHandles.empty(type)
        : interceptor.getMethodHandle(name, type);
  }

  /** Returns {@code target} itself if the patch is for another overload. */
  private static MethodHandle apply(Method patch, MethodHandle target)
      throws IllegalAccessException {
    MethodType type = target.type();
    MethodHandle handle = LOOKUP.unreflect(patch).asFixedArity();
    if (patch.getParameterCount() == 0) {
      return MethodHandles.dropArguments(handle, 0, type.parameterList()).asType(type);
    }
    if (handle.type().parameterType(0) == MethodHandle.class) {
      handle = handle.bindTo(target);
    }
    return fits(patch, type.parameterList()) ? handle.asType(type) : target;
  }

  /** Whether the patch is for a method with these parameters, counting the receiver. */
  static boolean fits(Method patch, List<Class<?>> parameters) {
    List<Class<?>> taken = List.of(patch.getParameterTypes());
    if (taken.isEmpty()) {
      return true;
    }
    int skipped = taken.get(0) == MethodHandle.class ? 1 : 0;
    boolean fits = taken.size() - skipped == parameters.size();
    for (int i = 0; fits && i < parameters.size(); i++) {
      fits = taken.get(i + skipped).isAssignableFrom(parameters.get(i));
    }
    return fits;
  }
}
