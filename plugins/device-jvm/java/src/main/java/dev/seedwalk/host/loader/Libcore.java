package dev.seedwalk.host.loader;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Calendar;
import java.util.Locale;

/**
 * Members that Android adds to Java's classes, and that its framework calls. The framework's calls
 * are redirected here; an {@code Object} in first place is the receiver.
 */
public final class Libcore {
  /** The user's choice of clock, or null for the locale's. */
  public static volatile Boolean is24Hour;

  private Libcore() {}

  public static void set24HourTimePref(Boolean preference) {
    is24Hour = preference;
  }

  public static int retrieveFirstDayOfWeek(Locale locale, int fallback) {
    return locale.getUnicodeLocaleType("fw") == null
        ? fallback
        : Calendar.getInstance(locale).getFirstDayOfWeek();
  }

  public static String createGmtOffsetString(boolean gmt, boolean colon, int offsetMillis) {
    int minutes = Math.abs(offsetMillis) / 60_000;
    String format = (gmt ? "GMT" : "") + (colon ? "%c%02d:%02d" : "%c%02d%02d");
    char sign = offsetMillis < 0 ? '-' : '+';
    return String.format(Locale.ROOT, format, sign, minutes / 60, minutes % 60);
  }

  public static InetAddress[] getAllByNameOnNet(String host, int network)
      throws UnknownHostException {
    return InetAddress.getAllByName(host);
  }

  public static InetAddress getByNameOnNet(String host, int network) throws UnknownHostException {
    return InetAddress.getByName(host);
  }

  public static void clearDnsCache() {}

  public static void logI(String message) {}

  public static void logI(String message, Throwable cause) {}

  /** Descriptors have no owners here, so none is ever found closed by a stranger. */
  public static long getOwnerId$(Object descriptor) {
    return 0;
  }

  public static void setOwnerId$(Object descriptor, long owner) {}

  public static boolean isSocket$(Object descriptor) {
    return false;
  }
}
