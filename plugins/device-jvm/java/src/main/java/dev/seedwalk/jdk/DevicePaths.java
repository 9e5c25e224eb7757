package dev.seedwalk.jdk;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Android's paths. The patched JDK passes every path through here just before the system call, so
 * apps see and keep the paths that a phone has. This is a convenience; the sandbox is the boundary.
 */
public final class DevicePaths {
  private record Mount(String from, String to) {}

  /** Both are sorted longest first, so the most specific prefix wins. */
  private static volatile Mount[] mounts = {};

  private static volatile Mount[] aliases = {};

  private DevicePaths() {}

  /** Makes a file or folder of this machine appear at a device path, replacing any earlier one. */
  public static synchronized void mount(String devicePath, Path real) {
    mounts = with(mounts, devicePath, real.toAbsolutePath().toString());
  }

  /** Makes one device path a symbolic link to another, as {@code /sdcard} is. */
  public static synchronized void alias(String link, String target) {
    aliases = with(aliases, link, target);
  }

  private static Mount[] with(Mount[] table, String from, String to) {
    List<Mount> all = new ArrayList<>();
    String prefix = from.equals("/") ? "" : from;
    for (Mount mount : table) {
      if (!mount.from.equals(prefix)) {
        all.add(mount);
      }
    }
    int at = 0;
    while (at < all.size() && all.get(at).from.length() > prefix.length()) {
      at++;
    }
    all.add(at, new Mount(prefix, to));
    return all.toArray(new Mount[0]);
  }

  private static String map(Mount[] table, String path) {
    for (Mount mount : table) {
      int length = mount.from.length();
      if (path.startsWith(mount.from) && path.startsWith("/")) {
        if (path.length() == length || path.charAt(length) == '/') {
          return mount.from.equals(mount.to) ? path : mount.to.concat(path.substring(length));
        }
      }
    }
    return path;
  }

  /** The device path that this one leads to. */
  public static String followAlias(String path) {
    return map(aliases, path.contains("..") ? normalize(path) : path);
  }

  private static String normalize(String path) {
    return Path.of(path).toAbsolutePath().normalize().toString();
  }

  /**
   * Makes all of this machine but the given paths seem absent. The sandbox keeps other files
   * closed, but cannot hide their sizes and times.
   */
  static void showOnly(String[] visible) {
    Path absent = Path.of(System.getProperty("java.home"), "absent");
    for (String path : visible) {
      mount(path, Path.of(path));
    }
    mount("/", absent);
  }

  /** Where a device path lies on this machine. Other paths come back as the same string. */
  public static String toHost(String path) {
    if (path.isEmpty() || path.equals("/")) {
      return path;
    }
    // An app's working folder is the root.
    return map(mounts, followAlias(path.startsWith("/") ? path : "/".concat(path)));
  }

  /** Hook: the way back, for error messages, which must not vary with the scratch folder. */
  public static String toDevice(String real) {
    for (Mount mount : mounts) {
      if (real != null && real.startsWith(mount.to)) {
        return mount.from.concat(real.substring(mount.to.length()));
      }
    }
    return real;
  }

  /** Hook: as {@link #toHost(String)}, for a file that is about to change. */
  public static String toHostForWriting(String path) {
    String real = toHost(path);
    if (!real.equals(path)) {
      FileTimes.touch(real);
    }
    return real;
  }

  /** Hook for {@code java.io}. */
  public static File toHost(File file) {
    String real = toHost(file.getPath());
    return real.equals(file.getPath()) ? file : new File(real);
  }

  /** Hook for {@code java.nio}. */
  public static byte[] toHost(byte[] path) {
    String text = new String(path, StandardCharsets.UTF_8);
    String real = toHost(text);
    return real.equals(text) ? path : real.getBytes(StandardCharsets.UTF_8);
  }
}
