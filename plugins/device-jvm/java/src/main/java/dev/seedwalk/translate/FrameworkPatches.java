package dev.seedwalk.translate;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the framework's classes that wait, sleep or are threads, with those calls redirected. */
final class FrameworkPatches {
  private static final Set<String> THREADS = Set.of(Redirects.THREAD, "android/os/HandlerThread");

  /** Constant pool entries, each with its length in front, that a class to patch must have. */
  private static final List<String> CLUES =
      Stream.of("wait", "notify", "notifyAll", "sleep", "yield", "nanoTime", "currentTimeMillis")
          .map(name -> "\0" + (char) name.length() + name)
          .toList();

  private final List<Path> jars;
  private final Redirects redirects = Redirects.waitingAndTime();
  private final Set<String> seen = ConcurrentHashMap.newKeySet();

  FrameworkPatches(List<Path> jars) {
    this.jars = jars;
  }

  void write(Path target) throws IOException {
    try (StoredJar out = new StoredJar(target)) {
      for (Path jar : jars) {
        try (ZipFile in = new ZipFile(jar.toFile())) {
          in.stream().filter(this::wanted).toList().parallelStream()
              .forEach(entry -> patch(in, entry, out));
        }
      }
    }
  }

  private boolean wanted(ZipEntry entry) {
    String name = entry.getName();
    return name.endsWith(".class") && !name.startsWith("com/android/server/") && seen.add(name);
  }

  private void patch(ZipFile jar, ZipEntry entry, StoredJar out) {
    byte[] bytes;
    try (InputStream in = jar.getInputStream(entry)) {
      bytes = in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ClassReader reader = new ClassReader(bytes);
    boolean isThread = THREADS.contains(String.valueOf(reader.getSuperName()));
    String pool = new String(bytes, 0, reader.header, StandardCharsets.ISO_8859_1);
    if (!isThread && CLUES.stream().noneMatch(pool::contains)) {
      return;
    }
    ClassNode node = new ClassNode();
    reader.accept(node, 0);
    boolean changed = false;
    for (MethodNode method : node.methods) {
      changed |=
          redirects.apply(
              method,
              call -> isThread && call.owner.equals(node.name) ? Redirects.THREAD : call.owner);
      changed |= isThread && Redirects.enterThread(method);
    }
    if (changed) {
      out.add(entry.getName(), Code.bytes(node));
    }
  }
}
