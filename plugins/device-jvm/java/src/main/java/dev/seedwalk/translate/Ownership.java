package dev.seedwalk.translate;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the app's own classes from those of the libraries that it bundles. */
final class Ownership {
  private final Program program;
  private final List<String> prefixes;

  Ownership(Program program, List<String> ownPackages) {
    this.program = program;
    prefixes = ownPackages.stream().map(name -> name.replace('.', '/') + "/").toList();
  }

  Set<String> classes() {
    Set<String> own = new HashSet<>();
    for (Program.Type type : program.classes) {
      if (prefixes.stream().anyMatch(type.name()::startsWith) && !isGenerated(type)) {
        own.add(type.name());
      }
    }
    return own;
  }

  private static boolean isGenerated(Program.Type type) {
    return type.isResourceTable()
        || type.name().endsWith("/R")
        || type.name().endsWith("/BuildConfig");
  }
}
