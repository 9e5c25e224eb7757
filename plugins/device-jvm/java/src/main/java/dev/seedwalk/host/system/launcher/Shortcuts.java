package dev.seedwalk.host.system.launcher;

import android.content.Intent;
import android.content.IntentSender;
import android.content.pm.LauncherApps;
import android.content.pm.ParceledListSlice;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import com.android.internal.infra.AndroidFuture;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.work.PendingIntents;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The shortcut service. The user agrees to pin whatever the app asks for. */
public final class Shortcuts {
  private static final int MAX_PER_ACTIVITY = 15;
  private static final int ICON_PIXELS = 96;

  /** Those of the manifest, then the dynamic and pinned ones. */
  public static List<ShortcutInfo> all() {
    List<ShortcutInfo> all = new ArrayList<>(Declared.shortcuts());
    all.addAll(kept().values());
    return all;
  }

  public ParceledListSlice<ShortcutInfo> getShortcuts(String packageName, int wanted) {
    List<ShortcutInfo> found = all();
    found.removeIf(
        each ->
            !((wanted & ShortcutManager.FLAG_MATCH_MANIFEST) != 0 && each.isDeclaredInManifest()
                || (wanted & ShortcutManager.FLAG_MATCH_DYNAMIC) != 0 && each.isDynamic()
                || (wanted & ShortcutManager.FLAG_MATCH_PINNED) != 0 && each.isPinned()));
    found.replaceAll(each -> each.clone(ShortcutInfo.CLONE_REMOVE_FOR_CREATOR));
    return new ParceledListSlice<>(found);
  }

  public boolean setDynamicShortcuts(String packageName, ParceledListSlice<ShortcutInfo> list) {
    removeAllDynamicShortcuts();
    return addDynamicShortcuts(packageName, list);
  }

  public boolean addDynamicShortcuts(String packageName, ParceledListSlice<ShortcutInfo> list) {
    list.getList().forEach(each -> pushDynamicShortcut(packageName, each));
    return true;
  }

  public void pushDynamicShortcut(String packageName, ShortcutInfo shortcut) {
    keep(shortcut, ShortcutInfo.FLAG_DYNAMIC);
  }

  public boolean updateShortcuts(String packageName, ParceledListSlice<ShortcutInfo> list) {
    for (ShortcutInfo update : list.getList()) {
      change(List.of(update.getId()), old -> old.copyNonNullFieldsFrom(update));
    }
    return true;
  }

  public void removeDynamicShortcuts(String packageName, List<String> ids) {
    change(ids, each -> each.clearFlags(ShortcutInfo.FLAG_DYNAMIC));
  }

  public void removeLongLivedShortcuts(String packageName, List<String> ids) {
    removeDynamicShortcuts(packageName, ids);
  }

  public void removeAllDynamicShortcuts() {
    removeDynamicShortcuts(null, List.copyOf(kept().keySet()));
  }

  public void disableShortcuts(String packageName, List<String> ids) {
    removeDynamicShortcuts(packageName, ids);
    change(ids, each -> each.addFlags(ShortcutInfo.FLAG_DISABLED));
  }

  public void enableShortcuts(String packageName, List<String> ids) {
    change(ids, each -> each.clearFlags(ShortcutInfo.FLAG_DISABLED));
  }

  public boolean isRequestPinItemSupported() {
    return true;
  }

  public void requestPinShortcut(
      String packageName,
      ShortcutInfo shortcut,
      IntentSender pinned,
      int user,
      AndroidFuture<String> answer) {
    if (kept().containsKey(shortcut.getId())) {
      change(List.of(shortcut.getId()), each -> each.addFlags(ShortcutInfo.FLAG_PINNED));
    } else if (shortcut.getIntents() != null) {
      keep(shortcut, ShortcutInfo.FLAG_PINNED);
    }
    if (pinned != null) {
      PendingIntents.send(pinned.getTarget(), null);
    }
    answer.complete("true");
  }

  public void createShortcutResultIntent(
      String packageName, ShortcutInfo shortcut, int user, AndroidFuture<Intent> answer) {
    keep(shortcut, ShortcutInfo.FLAG_PINNED);
    answer.complete(new Intent(LauncherApps.ACTION_CONFIRM_PIN_SHORTCUT));
  }

  public int getMaxShortcutCountPerActivity() {
    return MAX_PER_ACTIVITY;
  }

  public int getRemainingCallCount() {
    return Integer.MAX_VALUE;
  }

  public int getIconMaxDimensions() {
    return ICON_PIXELS;
  }

  private static void keep(ShortcutInfo shortcut, int role) {
    ShortcutInfo old = kept().get(shortcut.getId());
    ShortcutInfo copy = shortcut.clone(ShortcutInfo.CLONE_REMOVE_FOR_CREATOR);
    copy.addFlags(role | (old == null ? 0 : old.getFlags()));
    kept().put(copy.getId(), copy);
  }

  /** Changes copies, as snapshots share the originals. One that has no role left is dropped. */
  private static void change(List<String> ids, Consumer<ShortcutInfo> change) {
    for (String id : ids) {
      kept()
          .computeIfPresent(
              id,
              (key, old) -> {
                ShortcutInfo copy = old.clone(0);
                change.accept(copy);
                return copy.isAlive() ? copy : null;
              });
    }
  }

  private static Map<String, ShortcutInfo> kept() {
    return Server.records().shortcuts;
  }
}
