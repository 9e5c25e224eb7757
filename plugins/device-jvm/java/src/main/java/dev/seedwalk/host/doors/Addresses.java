package dev.seedwalk.host.doors;

import android.content.IntentFilter;
import android.net.Uri;
import android.os.PatternMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes up the links that an intent filter describes. */
final class Addresses {
  /** What stands for the part of a link that a filter leaves open, such as an item's number. */
  private static final String ANY = "1";

  private static final Map<String, String> WELL_KNOWN =
      Map.of(
          "geo", "48.8584,2.2945",
          "mailto", "ada@example.com",
          "sms", "5550100",
          "smsto", "5550100",
          "tel", "5550100");

  private Addresses() {}

  /** Links that may fit. Files are not among them, since they must exist. */
  static List<Uri> fitting(IntentFilter filter) {
    List<Uri> links = new ArrayList<>();
    for (int i = 0; i < filter.countDataSchemes(); i++) {
      String scheme = filter.getDataScheme(i);
      if (!scheme.matches("|file|content|package")) {
        rests(filter, scheme).forEach(rest -> links.add(Uri.parse(scheme + ":" + rest)));
      }
    }
    return links;
  }

  private static List<String> rests(IntentFilter filter, String scheme) {
    List<String> rests = new ArrayList<>();
    for (int i = 0; i < filter.countDataSchemeSpecificParts(); i++) {
      rests.add(example(filter.getDataSchemeSpecificPart(i)));
    }
    for (int i = 0; i < filter.countDataAuthorities(); i++) {
      String site = "//" + site(filter.getDataAuthority(i));
      for (int j = 0; j < filter.countDataPaths(); j++) {
        rests.add(site + example(filter.getDataPath(j)).replaceFirst("^/?", "/"));
      }
      if (filter.countDataPaths() == 0) {
        rests.add(site + "/");
      }
    }
    if (rests.isEmpty()) {
      rests.add(WELL_KNOWN.getOrDefault(scheme, "//example.com/"));
    }
    return rests;
  }

  private static String site(IntentFilter.AuthorityEntry authority) {
    String host = authority.getHost();
    String name = host.equals("*") ? "example.com" : host.replace("*", "www");
    return authority.getPort() < 0 ? name : name + ":" + authority.getPort();
  }

  private static String example(PatternMatcher pattern) {
    String path = pattern.getPath();
    return switch (pattern.getType()) {
      case PatternMatcher.PATTERN_LITERAL -> path;
      case PatternMatcher.PATTERN_PREFIX -> path.endsWith("/") ? path + ANY : path;
      case PatternMatcher.PATTERN_SUFFIX -> ANY + path;
      default -> path.replaceAll("(?<!\\\\)(\\.?\\.[*+]|\\[[^]]*][*+]?)", ANY).replace("\\", "");
    };
  }
}
