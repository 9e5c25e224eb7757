package dev.seedwalk.host.system.storage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The user's own files for the phone, which {@code src/preload.rs} has laid out. */
final class Preloaded {
  private static final long DATE = 1_710_000_000_000L;

  private Preloaded() {}

  static void write() throws IOException {
    Path root = Path.of(System.getProperty("seedwalk.scratch"), "preload");
    if (!Files.exists(root)) {
      return;
    }
    try (Stream<Path> all = Files.walk(root)) {
      for (Path source : all.filter(Files::isRegularFile).sorted().toList()) {
        File file = new File("/" + root.relativize(source));
        file.getParentFile().mkdirs();
        Files.write(file.toPath(), Files.readAllBytes(source));
        file.setLastModified(DATE);
      }
    }
  }
}
