package dev.seedwalk.translate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Writes the framework's classes that have shadows or patches, with the stubs that those need. */
public final class Overlay {
  private Overlay() {}

  /** Arguments: the folder to fill, the framework's jar, then the jars with shadows and patches. */
  public static void main(String[] arguments) throws IOException {
    List<Path> paths = Arrays.stream(arguments).map(Path::of).toList();
    Interceptions interceptions = new Interceptions(paths.subList(2, paths.size()));
    new FrameworkPatches(name -> interceptions.of(name) != null, interceptions::of)
        .write(paths.subList(1, 2), paths.get(0).resolve("overlay.jar"));
  }
}
