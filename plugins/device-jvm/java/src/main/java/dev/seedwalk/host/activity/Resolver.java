package dev.seedwalk.host.activity;

import android.app.ActivityThread;
import android.app.AppGlobals;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.os.Parcelable;
import android.os.RemoteException;
import com.android.internal.R;
import dev.seedwalk.host.system.packages.Components;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the activity that an intent leads to. */
final class Resolver {
  private static final long FLAGS =
      PackageManager.MATCH_DEFAULT_ONLY | PackageManager.GET_META_DATA;

  private final String appPackage;
  private final Map<Integer, Boolean> occludingThemes = new HashMap<>();

  Resolver(String appPackage) {
    this.appPackage = appPackage;
  }

  /**
   * A record for the activity, or null if there is none. Given a choice, the user picks the app.
   */
  ActivityRecord resolve(Intent intent, String type) {
    if (isChooser(intent)) {
      return choose(intent);
    }
    if (isPermissionRequest(intent)) {
      return new ActivityRecord(intent, null, false);
    }
    List<ResolveInfo> matches = query(intent, type, FLAGS);
    for (ResolveInfo match : matches) {
      ActivityInfo info = match.activityInfo;
      if (info.packageName.equals(appPackage)) {
        intent.setClassName(info.packageName, info.name);
        return new ActivityRecord(intent, info, occludes(info));
      }
    }
    return matches.isEmpty() ? null : new ActivityRecord(intent, null, true);
  }

  /** The intent that the launcher's icon sends, or null if the app has no icon. */
  Intent launcherIntent() {
    for (String category :
        List.of(
            Intent.CATEGORY_LAUNCHER, Intent.CATEGORY_INFO, Intent.CATEGORY_LEANBACK_LAUNCHER)) {
      Intent main = new Intent(Intent.ACTION_MAIN).addCategory(category);
      for (ResolveInfo match : query(new Intent(main).setPackage(appPackage), null, 0)) {
        // Debug builds of some libraries add an icon of their own.
        if (!match.activityInfo.name.contains("leakcanary")) {
          return main.setClassName(appPackage, match.activityInfo.name)
              .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK | Intent.FLAG_ACTIVITY_RESET_TASK_IF_NEEDED);
        }
      }
    }
    return null;
  }

  static boolean isChooser(Intent intent) {
    return Intent.ACTION_CHOOSER.equals(intent.getAction());
  }

  private ActivityRecord choose(Intent chooser) {
    Intent target = chooser.getParcelableExtra(Intent.EXTRA_INTENT, Intent.class);
    Context app = ActivityThread.currentApplication();
    if (target != null && app != null && !isChooser(target)) {
      ActivityRecord own =
          resolve(new Intent(target), target.resolveTypeIfNeeded(app.getContentResolver()));
      if (own != null && !own.isForeign() && !isExcluded(own, chooser)) {
        return own;
      }
    }
    return new ActivityRecord(chooser, null, false);
  }

  private static boolean isExcluded(ActivityRecord choice, Intent chooser) {
    Parcelable[] excluded =
        chooser.getParcelableArrayExtra(Intent.EXTRA_EXCLUDE_COMPONENTS, Parcelable.class);
    return excluded != null && Arrays.asList(excluded).contains(choice.component());
  }

  static boolean isPermissionRequest(Intent intent) {
    return PackageManager.ACTION_REQUEST_PERMISSIONS.equals(intent.getAction());
  }

  @SuppressWarnings("unchecked")
  private static List<ResolveInfo> query(Intent intent, String type, long flags) {
    try {
      return AppGlobals.getPackageManager().queryIntentActivities(intent, type, flags, 0).getList();
    } catch (RemoteException e) {
      throw e.rethrowFromSystemServer();
    }
  }

  /** Whether the activity hides those beneath it, which its theme says. */
  private boolean occludes(ActivityInfo info) {
    return occludingThemes.computeIfAbsent(info.getThemeResource(), this::themeOccludes);
  }

  private boolean themeOccludes(int style) {
    Resources.Theme theme = Components.resources().newTheme();
    theme.applyStyle(style, true);
    try (TypedArray window = theme.obtainStyledAttributes(R.styleable.Window)) {
      return !ActivityInfo.isTranslucentOrFloating(window);
    }
  }
}
