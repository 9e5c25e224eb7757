package dev.seedwalk.host.loader;

import android.app.ActivityThread;
import android.os.StatFs;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.ToLongFunction;

/**
 * What {@link System} and {@link Runtime} say on a phone. The translator redirects the app's calls
 * here; an {@code Object} in first place is the call's {@code Runtime} or {@code File}.
 */
public final class AppSystem {
  private static final long MEGABYTE = 1 << 20;
  private static final String TEMPORARY = "java.io.tmpdir";

  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "ANDROID_DATA", "/data",
          "ANDROID_ROOT", "/system",
          "ANDROID_STORAGE", "/storage",
          "EXTERNAL_STORAGE", "/sdcard",
          "PATH", "/product/bin:/system/bin:/system/xbin:/vendor/bin");

  private static final String[][] PROPERTIES = {
    {"file.encoding", "UTF-8"},
    {"file.separator", "/"},
    {"http.agent", "Dalvik/2.1.0 (Linux; U; Android 15)"},
    {"java.class.path", "."},
    {"java.class.version", "50.0"},
    {"java.home", "/apex/com.android.art"},
    {"java.library.path", "/system/lib64:/system_ext/lib64"},
    {"java.runtime.name", "Android Runtime"},
    {"java.runtime.version", "0.9"},
    {"java.specification.name", "Dalvik Core Library"},
    {"java.specification.vendor", "The Android Project"},
    {"java.specification.version", "0.9"},
    {"java.vendor", "The Android Project"},
    {"java.vendor.url", "http://www.android.com/"},
    {"java.version", "0"},
    {"java.vm.name", "Dalvik"},
    {"java.vm.specification.name", "Dalvik Virtual Machine Specification"},
    {"java.vm.specification.vendor", "The Android Project"},
    {"java.vm.specification.version", "0.9"},
    {"java.vm.vendor", "The Android Project"},
    {"java.vm.version", "2.1.0"},
    {"line.separator", "\n"},
    {"os.arch", "aarch64"},
    {"os.name", "Linux"},
    {"os.version", "6.6.0"},
    {"path.separator", ":"},
    {"user.dir", "/"},
    {"user.home", ""},
    {"user.name", "root"},
  };

  private static volatile Properties properties;

  private AppSystem() {}

  static void reset() {
    Properties fresh = new Properties();
    for (String[] property : PROPERTIES) {
      fresh.setProperty(property[0], property[1]);
    }
    fresh.setProperty("user.language", Locale.getDefault().getLanguage());
    fresh.setProperty("user.region", Locale.getDefault().getCountry());
    properties = fresh;
  }

  public static Properties getProperties() {
    properties.computeIfAbsent(TEMPORARY, key -> cacheFolder());
    return properties;
  }

  /** The package is known only once the process has been bound to it. */
  private static String cacheFolder() {
    File folder = new File("/data/user/0/" + ActivityThread.currentPackageName(), "cache");
    folder.mkdir();
    return folder.getPath();
  }

  public static File createTempFile(String prefix, String suffix) throws IOException {
    return createTempFile(prefix, suffix, null);
  }

  public static File createTempFile(String prefix, String suffix, File folder) throws IOException {
    File place = folder == null ? new File(getProperty(TEMPORARY)) : folder;
    return File.createTempFile(prefix, suffix, place);
  }

  public static String getProperty(String key) {
    return getProperties().getProperty(key);
  }

  public static String getProperty(String key, String fallback) {
    return getProperties().getProperty(key, fallback);
  }

  public static String setProperty(String key, String value) {
    return (String) getProperties().setProperty(key, value);
  }

  public static String clearProperty(String key) {
    return (String) getProperties().remove(key);
  }

  public static Map<String, String> getenv() {
    return ENVIRONMENT;
  }

  public static String getenv(String name) {
    return ENVIRONMENT.get(name);
  }

  /** The heap's figures are fixed, since apps size caches by them and show them. */
  public static long maxMemory(Object runtime) {
    return 256 * MEGABYTE;
  }

  public static long totalMemory(Object runtime) {
    return 64 * MEGABYTE;
  }

  public static long freeMemory(Object runtime) {
    return 32 * MEGABYTE;
  }

  public static long getTotalSpace(Object file) {
    return space(file, StatFs::getTotalBytes);
  }

  public static long getFreeSpace(Object file) {
    return space(file, StatFs::getFreeBytes);
  }

  public static long getUsableSpace(Object file) {
    return space(file, StatFs::getAvailableBytes);
  }

  /** That of the phone's disk and not of this machine's, or 0 where there is no such file. */
  private static long space(Object file, ToLongFunction<StatFs> part) {
    try {
      return part.applyAsLong(new StatFs(((File) file).getPath()));
    } catch (IllegalArgumentException absent) {
      return 0;
    }
  }

  public static InetAddress getLocalHost() {
    return InetAddress.getLoopbackAddress();
  }

  /** None is up in airplane mode. */
  public static Enumeration<NetworkInterface> getNetworkInterfaces() {
    return Collections.emptyEnumeration();
  }

  /** Android kills processes without running these. */
  public static void addShutdownHook(Object runtime, Thread hook) {}

  /** Stands for requests to collect garbage, which are hints, and slow. */
  public static void ignore() {}

  public static void ignore(Object runtime) {}
}
