package dev.seedwalk.translate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Adapts the JDK and the framework to the device, once for each JDK. */
public final class Platform {
  private Platform() {}

  /** Arguments: the folder to fill, then the jars of the framework. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    new JdkPatches().write(folder.resolve("jdk.jar"));
    new FrameworkPatches(Arrays.stream(arguments).skip(1).map(Path::of).toList())
        .write(folder.resolve("framework.jar"));
  }
}
