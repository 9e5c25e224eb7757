package dev.seedwalk.translate;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Copies the framework's classes, relinked, and with their waiting left to the scheduler. */
final class FrameworkPatches {
  private static final Set<String> THREADS = Set.of(Redirects.THREAD, "android/os/HandlerThread");

  private final Redirects redirects = Redirects.forFramework();
  private final Predicate<String> wanted;
  private final Function<String, Set<String>> intercepted;

  /** Both arguments are asked about a class's name; the second answers as {@link Interceptions}. */
  FrameworkPatches(Predicate<String> wanted, Function<String, Set<String>> intercepted) {
    this.wanted = wanted;
    this.intercepted = intercepted;
  }

  /** Of classes with one name, the first jar's is taken. */
  void write(List<Path> jars, Path target) throws IOException {
    Set<String> seen = new HashSet<>();
    try (StoredJar out = new StoredJar(target)) {
      for (Path jar : jars) {
        try (ZipFile in = new ZipFile(jar.toFile())) {
          List<? extends ZipEntry> entries =
              in.stream().filter(entry -> isWanted(entry) && seen.add(entry.getName())).toList();
          entries.parallelStream().forEach(entry -> out.add(entry.getName(), patch(in, entry)));
        }
      }
    }
  }

  private boolean isWanted(ZipEntry entry) {
    String name = entry.getName();
    return name.endsWith(".class") && wanted.test(name.substring(0, name.lastIndexOf('.')));
  }

  private byte[] patch(ZipFile jar, ZipEntry entry) {
    ClassNode node = new ClassNode();
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] bytes = in.readAllBytes();
      Set<String> methods = intercepted.apply(new ClassReader(bytes).getClassName());
      new ClassReader(methods == null || methods.isEmpty() ? bytes : Instrumenter.complete(bytes))
          .accept(node, 0);
      Relinker.relink(node, methods);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    boolean isThread = THREADS.contains(String.valueOf(node.superName));
    for (MethodNode method : node.methods) {
      redirects.apply(
          method, call -> isThread && call.owner.equals(node.name) ? Redirects.THREAD : call.owner);
      if (isThread) {
        Redirects.enterThread(method);
      }
      redirectClockPreference(method);
      method.localVariables = null;
      method.visibleLocalVariableAnnotations = null;
      method.invisibleLocalVariableAnnotations = null;
    }
    // No patch needs more stack than the code that it replaces.
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return writer.toByteArray();
  }

  /** The one field that Android adds to a class of Java's, and that its framework reads. */
  private static void redirectClockPreference(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field
          && field.name.equals("is24Hour")
          && field.owner.equals("java/text/DateFormat")) {
        field.owner = Redirects.LIBCORE;
      }
    }
  }
}
