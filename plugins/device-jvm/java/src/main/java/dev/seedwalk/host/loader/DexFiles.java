package dev.seedwalk.host.loader;

import dev.seedwalk.host.boot.Patch;
import java.util.Collections;
import java.util.Enumeration;

/** Lets an app list its own classes, as object mappers and routers do to find annotated ones. */
public final class DexFiles {
  private static final String DEX_FILE = "dalvik.system.DexFile";

  private static ClassTable table;

  private DexFiles() {}

  static void describe(ClassTable classes) {
    table = classes;
  }

  @Patch(value = DEX_FILE, method = "__constructor__")
  static void open() {}

  @Patch(DEX_FILE)
  static Enumeration<String> entries() {
    return Collections.enumeration(table.names());
  }

  @Patch(DEX_FILE)
  static Class<?> loadClass(Object file, String name, ClassLoader loader) {
    try {
      return Class.forName(name.replace('/', '.'), false, loader);
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return null;
    }
  }
}
