package dev.seedwalk.host;

import dev.seedwalk.host.loader.Probes;
import java.nio.file.Path;
import java.util.Locale;

/** What the device is told when its JVM starts. */
record Settings(
    Path app,
    long seed,
    int width,
    int height,
    int density,
    Locale locale,
    boolean logs,
    boolean doors,
    Probes probes) {

  static Settings parse(String[] arguments) {
    return new Settings(
        Path.of(System.getProperty("seedwalk.app")),
        Long.parseUnsignedLong(arguments[0]),
        Integer.parseInt(arguments[1]),
        Integer.parseInt(arguments[2]),
        Integer.parseInt(arguments[3]),
        Locale.forLanguageTag(arguments[4]),
        Boolean.parseBoolean(arguments[5]),
        Boolean.parseBoolean(arguments[6]),
        new Probes(Boolean.parseBoolean(arguments[7]), Boolean.parseBoolean(arguments[8])));
  }
}
