package dev.seedwalk.translate;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.robolectric.interceptors.AndroidInterceptors;
import org.robolectric.internal.bytecode.ClassDetails;
import org.robolectric.internal.bytecode.ClassInstrumentor;
import org.robolectric.internal.bytecode.ClassNodeProvider;
import org.robolectric.internal.bytecode.InstrumentationConfiguration;
import org.robolectric.internal.bytecode.Interceptors;

/** Instruments the few shadowed classes that Robolectric leaves until it loads them. */
final class Instrumenter extends ClassNodeProvider {
  private Instrumenter() {}

  /** The class with stubs for its methods, which it may have already. */
  static byte[] complete(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    if (Arrays.asList(reader.getInterfaces()).contains(Relinker.SHADOWED)
        || (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0) {
      return bytes;
    }
    InstrumentationConfiguration.Builder config = InstrumentationConfiguration.newBuilder();
    new Interceptors(AndroidInterceptors.all())
        .getAllMethodRefs()
        .forEach(config::addInterceptedMethod);
    return new ClassInstrumentor()
        .instrument(new ClassDetails(bytes), config.build(), new Instrumenter());
  }

  @Override
  protected byte[] getClassBytes(String name) throws ClassNotFoundException {
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
