package dev.seedwalk.host.doors;

import android.app.SearchManager;
import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.PackageParser;
import android.net.Uri;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.content.Documents;
import dev.seedwalk.host.system.content.MediaFiles;
import dev.seedwalk.host.system.packages.Components;
import dev.seedwalk.host.system.storage.Samples;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The intents that other apps would send to the app's exported activities. Each is made as its
 * usual sender makes it, and kept if a filter takes it. Actions that an app has invented are left
 * out, since nobody knows what they must carry.
 */
public final class Links {
  private static final String TEXT = "text/plain";
  private static final int MAX_PER_ACTIVITY = 24;

  /** These are sent for a result, so the activity may ask who is calling. */
  private static final Set<String> FOR_RESULT =
      Set.of(
          Intent.ACTION_PICK,
          Intent.ACTION_GET_CONTENT,
          Intent.ACTION_PROCESS_TEXT,
          Intent.ACTION_CREATE_SHORTCUT);

  private final PackageParser.Activity activity;
  private final List<Intent> found = new ArrayList<>();
  private final Set<String> kinds = new HashSet<>();

  private Links(PackageParser.Activity activity) {
    this.activity = activity;
  }

  /** All of them, whether or not their activities are enabled. {@code main} is the app's icon. */
  static List<Intent> all(ComponentName main) {
    List<Intent> all = new ArrayList<>();
    for (PackageParser.Activity activity : Server.app().activities) {
      if (activity.info.exported && activity.info.permission == null) {
        Links links = new Links(activity);
        links.collect(activity.getComponentName().equals(main));
        all.addAll(links.found);
      }
    }
    return all;
  }

  static boolean isOpen(Intent link) {
    for (PackageParser.Activity activity : Server.app().activities) {
      if (activity.className.equals(link.getComponent().getClassName())) {
        return Components.isEnabled(link.getComponent(), activity.info.enabled);
      }
    }
    return false;
  }

  /** Whether the intent hands over a sample file that has since been deleted. */
  public static boolean lacksFile(Intent intent) {
    List<Uri> given = new ArrayList<>(streams(intent));
    given.add(intent.getData());
    return Samples.files().stream()
        .filter(file -> given.contains(Documents.uri(file)) || given.contains(Uri.fromFile(file)))
        .anyMatch(file -> !file.exists());
  }

  /** Whether the intent's sender waits for a result. */
  public static boolean wantsResult(Intent intent) {
    return FOR_RESULT.contains(String.valueOf(intent.getAction()));
  }

  /** Adds what the sender's side of Android adds when an intent leaves an app. */
  public static Intent asSent(Intent intent) {
    if (!streams(intent).isEmpty()) {
      intent.migrateExtraStreamToClipData(null);
    }
    return "content".equals(intent.getScheme())
        ? intent.addFlags(
            Intent.FLAG_GRANT_READ_URI_PERMISSION | Intent.FLAG_GRANT_WRITE_URI_PERMISSION)
        : intent;
  }

  private static List<Uri> streams(Intent intent) {
    if (!intent.hasExtra(Intent.EXTRA_STREAM)) {
      return List.of();
    }
    return Intent.ACTION_SEND_MULTIPLE.equals(intent.getAction())
        ? intent.getParcelableArrayListExtra(Intent.EXTRA_STREAM, Uri.class)
        : List.of(intent.getParcelableExtra(Intent.EXTRA_STREAM, Uri.class));
  }

  private void collect(boolean isMain) {
    if (activity.intents.stream().allMatch(filter -> filter.countActions() == 0)) {
      return;
    }
    if (!isMain && !activity.className.contains("leakcanary")) {
      offer("icon", new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER));
    }
    offer("shortcut", new Intent(Intent.ACTION_CREATE_SHORTCUT));
    offer("settings", new Intent(Intent.ACTION_APPLICATION_PREFERENCES));
    offer("network", new Intent(Intent.ACTION_MANAGE_NETWORK_USAGE));
    texts();
    Samples.files().forEach(this::file);
    activity.intents.forEach(this::addresses);
  }

  private void texts() {
    Intent share = new Intent(Intent.ACTION_SEND).setType(TEXT);
    offer("text", new Intent(share).putExtra(Intent.EXTRA_TEXT, "Bread and apples"));
    offer(
        "page",
        share
            .putExtra(Intent.EXTRA_SUBJECT, "An article")
            .putExtra(Intent.EXTRA_TEXT, "https://example.com/article"));
    offer(
        "selection",
        new Intent(Intent.ACTION_PROCESS_TEXT)
            .setType(TEXT)
            .putExtra(Intent.EXTRA_PROCESS_TEXT, "apples"));
    for (String action : List.of(Intent.ACTION_SEARCH, Intent.ACTION_WEB_SEARCH)) {
      offer("query", new Intent(action).putExtra(SearchManager.QUERY, "a"));
    }
  }

  /** One file of each family, such as pictures, is enough. */
  private void file(File file) {
    String type = MediaFiles.mimeType(file);
    String family = type.substring(0, type.indexOf('/'));
    Uri document = Documents.uri(file);
    for (String action : List.of(Intent.ACTION_VIEW, Intent.ACTION_EDIT)) {
      offer(family, new Intent(action).setDataAndType(document, type));
      // Only an app that asks for paths is given one.
      if (activity.intents.stream().anyMatch(filter -> filter.hasDataScheme("file"))) {
        offer(family + " path", new Intent(action).setDataAndType(Uri.fromFile(file), type));
      }
    }
    offer(
        family + " file",
        new Intent(Intent.ACTION_SEND).setType(type).putExtra(Intent.EXTRA_STREAM, document));
    Stream<File> alike =
        Samples.files().stream().filter(it -> MediaFiles.mimeType(it).equals(type));
    offer(
        family,
        new Intent(Intent.ACTION_SEND_MULTIPLE)
            .setType(type)
            .putExtra(Intent.EXTRA_STREAM, new ArrayList<>(alike.map(Documents::uri).toList())));
    offer("any", new Intent(Intent.ACTION_PICK).setType(family + "/*"));
    offer(
        "any",
        new Intent(Intent.ACTION_GET_CONTENT)
            .setType(family + "/*")
            .addCategory(Intent.CATEGORY_OPENABLE));
  }

  private void addresses(IntentFilter filter) {
    for (Uri uri : Addresses.fitting(filter)) {
      // Sites have many names for the same pages.
      String kind = uri.getScheme().startsWith("http") ? uri.getPath() : uri.toString();
      offer(kind, new Intent(Intent.ACTION_VIEW, uri).addCategory(Intent.CATEGORY_BROWSABLE));
      offer(kind, new Intent(Intent.ACTION_VIEW, uri));
      if (uri.getScheme().matches("mailto|smsto|tel")) {
        offer(kind, new Intent(Intent.ACTION_SENDTO, uri));
        offer(kind, new Intent(Intent.ACTION_DIAL, uri));
      }
    }
  }

  /** Keeps the first intent of each action and kind that the activity takes. */
  private void offer(String kind, Intent intent) {
    // Launchers and the search dialog name the activity; other senders need the default category.
    boolean named =
        List.of(Intent.ACTION_MAIN, Intent.ACTION_SEARCH, Intent.ACTION_CREATE_SHORTCUT)
            .contains(intent.getAction());
    boolean taken =
        activity.intents.stream()
            .filter(filter -> named || filter.hasDefault)
            .anyMatch(filter -> Components.match(filter, intent, intent.getType()) >= 0);
    if (taken && found.size() < MAX_PER_ACTIVITY && kinds.add(intent.getAction() + kind)) {
      found.add(intent.setComponent(activity.getComponentName()));
    }
  }
}
