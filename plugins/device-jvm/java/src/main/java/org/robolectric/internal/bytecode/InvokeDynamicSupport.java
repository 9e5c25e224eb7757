package org.robolectric.internal.bytecode;

import dev.seedwalk.host.boot.Linker;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

/**
 * The bootstrap methods that the instrumented framework names. This class precedes Robolectric's
 * own on the class path. That one makes every call site replaceable and wraps it in an exception
 * filter, which a device whose shadows never change need not pay for.
 */
public final class InvokeDynamicSupport {
  private InvokeDynamicSupport() {}

  /** Links the creation of an object's shadow. */
  public static CallSite bootstrapInit(Lookup caller, String name, MethodType type) {
    return new ConstantCallSite(Linker.shadowCreator(caller.lookupClass()).asType(type));
  }

  /** Links an instance method or a constructor. */
  public static CallSite bootstrap(
      Lookup caller, String name, MethodType type, MethodHandle original, int isNative)
      throws IllegalAccessException {
    return new ConstantCallSite(
        Linker.method(caller.lookupClass(), name, type, original, false, isNative == 1));
  }

  /** Links a static method. */
  public static CallSite bootstrapStatic(
      Lookup caller, String name, MethodType type, MethodHandle original, int isNative)
      throws IllegalAccessException {
    return new ConstantCallSite(
        Linker.method(caller.lookupClass(), name, type, original, true, isNative == 1));
  }

  /** Links a call to a method that Android's Java library has and the JDK's lacks. */
  public static CallSite bootstrapIntrinsic(
      Lookup caller, String name, MethodType type, String callee)
      throws ReflectiveOperationException {
    return new ConstantCallSite(Linker.intrinsic(callee, name, type).asType(type));
  }
}
