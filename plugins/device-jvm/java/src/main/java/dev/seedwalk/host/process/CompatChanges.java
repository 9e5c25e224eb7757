package dev.seedwalk.host.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seedwalk.host.boot.Framework;
import dev.seedwalk.host.boot.Patch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Behaviour that depends on the app's target SDK, from the tables that the framework ships. */
public final class CompatChanges {
  private static final Pattern CHANGE =
      Pattern.compile("<compat-change ((?:\\s*\\w+=\"[^\"]*\")+)");
  private static final Pattern ATTRIBUTE = Pattern.compile("(\\w+)=\"([^\"]*)\"");

  private static Map<Long, Integer> firstTargets;
  private static int targetSdk;

  private CompatChanges() {}

  static void setTargetSdk(int target) {
    targetSdk = target;
  }

  @Patch("android.compat.Compatibility")
  static synchronized boolean isChangeEnabled(long id) {
    if (firstTargets == null) {
      firstTargets = readTables();
    }
    return targetSdk >= firstTargets.getOrDefault(id, 0);
  }

  @Patch("android.compat.Compatibility")
  static void reportUnconditionalChange() {}

  @Patch(value = "android.app.compat.CompatChanges", method = "isChangeEnabled")
  static boolean isChangeEnabledForUid(long id, int uid) {
    return isChangeEnabled(id);
  }

  private static Map<Long, Integer> readTables() {
    Map<Long, Integer> targets = new HashMap<>();
    try (ZipFile jar = new ZipFile(Framework.jar().toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.endsWith("_compat_config.xml") && !name.startsWith("com/android/server/")) {
          readTable(new String(jar.getInputStream(entry).readAllBytes(), UTF_8), targets);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return targets;
  }

  private static void readTable(String xml, Map<Long, Integer> targets) {
    for (Matcher change = CHANGE.matcher(xml); change.find(); ) {
      long id = 0;
      int first = 0;
      for (Matcher attribute = ATTRIBUTE.matcher(change.group(1)); attribute.find(); ) {
        String value = attribute.group(2);
        switch (attribute.group(1)) {
          case "id" -> id = Long.parseLong(value);
          case "enableSinceTargetSdk" -> first = Math.max(first, Integer.parseInt(value));
          case "enableAfterTargetSdk" -> first = Math.max(first, Integer.parseInt(value) + 1);
          case "disabled" -> first = Boolean.parseBoolean(value) ? Integer.MAX_VALUE : first;
          default -> {}
        }
      }
      targets.put(id, first);
    }
  }
}
