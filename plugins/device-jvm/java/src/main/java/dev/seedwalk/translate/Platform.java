package dev.seedwalk.translate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Adapts the JDK and the framework to the device, as if nothing were shadowed. {@link Overlay} then
 * supplies the few classes that are, which is quick enough to repeat whenever the host changes.
 */
public final class Platform {
  /** System services and other code that no app's process runs. It stays as it is. */
  private static final List<String> UNUSED =
      List.of(
          "android/car/",
          "android/hardware/radio/",
          "com/android/car/",
          "com/android/ims/",
          "com/android/internal/telephony/",
          "com/android/server/",
          "java/",
          "javax/");

  private Platform() {}

  /** Arguments: the folder to fill, then the jars of the framework. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    List<Path> jars = Arrays.stream(arguments).skip(1).map(Path::of).toList();
    new JdkPatches().write(folder.resolve("jdk.jar"));
    new FrameworkPatches(name -> UNUSED.stream().noneMatch(name::startsWith), name -> null)
        .write(jars, folder.resolve("framework.jar"));
  }
}
