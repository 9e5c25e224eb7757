package dev.seedwalk.host.system.launcher;

import android.appwidget.AppWidgetManager;
import android.appwidget.AppWidgetProviderInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageParser;
import android.content.pm.ShortcutInfo;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.content.res.XmlResourceParser;
import android.util.Log;
import com.android.internal.R;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Components;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** The widgets and shortcuts that the app's manifest declares. */
public final class Declared {
  private static List<AppWidgetProviderInfo> widgets;
  private static List<ShortcutInfo> shortcuts;

  private interface Element {
    void read(XmlResourceParser xml) throws IOException, XmlPullParserException;
  }

  private Declared() {}

  /** Those whose receivers are enabled. */
  public static List<AppWidgetProviderInfo> widgets() {
    if (widgets == null) {
      List<AppWidgetProviderInfo> found = new ArrayList<>();
      for (PackageParser.Activity receiver : Server.app().receivers) {
        if (receiver.intents.stream()
            .anyMatch(filter -> filter.hasAction(AppWidgetManager.ACTION_APPWIDGET_UPDATE))) {
          String key = AppWidgetManager.META_DATA_APPWIDGET_PROVIDER;
          read(receiver, key, "appwidget-provider", xml -> found.add(widget(receiver, xml)));
        }
      }
      widgets = found;
    }
    return widgets.stream()
        .filter(each -> Components.isEnabled(each.provider, each.providerInfo.enabled))
        .toList();
  }

  static List<ShortcutInfo> shortcuts() {
    if (shortcuts == null) {
      List<ShortcutInfo> found = new ArrayList<>();
      for (PackageParser.Activity activity : Server.app().activities) {
        read(activity, "android.app.shortcuts", "shortcut", xml -> shortcut(activity, xml, found));
      }
      shortcuts = found;
    }
    return shortcuts;
  }

  /** Reads each element of a name in the file that a component's meta-data points to. */
  private static void read(PackageParser.Activity owner, String key, String name, Element element) {
    if (owner.metaData == null || !(owner.metaData.get(key) instanceof Integer file)) {
      return;
    }
    try (XmlResourceParser xml = Components.resources().getXml(file)) {
      while (xml.next() != XmlPullParser.END_DOCUMENT) {
        if (xml.getEventType() == XmlPullParser.START_TAG && xml.getName().equals(name)) {
          element.read(xml);
        }
      }
    } catch (IOException | XmlPullParserException | RuntimeException e) {
      // The system passes over such a file too.
      Log.w("Launcher", "Cannot read " + key + " of " + owner.className, e);
    }
  }

  private static AppWidgetProviderInfo widget(
      PackageParser.Activity receiver, XmlResourceParser xml) {
    AppWidgetProviderInfo info = new AppWidgetProviderInfo();
    info.provider = receiver.getComponentName();
    info.providerInfo = new ActivityInfo(receiver.info);
    info.label = info.provider.getShortClassName();
    info.icon = receiver.info.getIconResource();
    try (TypedArray values =
        Components.resources().obtainAttributes(xml, R.styleable.AppWidgetProviderInfo)) {
      info.minWidth = packedSize(values, R.styleable.AppWidgetProviderInfo_minWidth);
      info.minHeight = packedSize(values, R.styleable.AppWidgetProviderInfo_minHeight);
      info.minResizeWidth = info.minWidth;
      info.minResizeHeight = info.minHeight;
      info.updatePeriodMillis =
          values.getInt(R.styleable.AppWidgetProviderInfo_updatePeriodMillis, 0);
      info.initialLayout = values.getResourceId(R.styleable.AppWidgetProviderInfo_initialLayout, 0);
      info.previewImage = values.getResourceId(R.styleable.AppWidgetProviderInfo_previewImage, 0);
      info.resizeMode = values.getInt(R.styleable.AppWidgetProviderInfo_resizeMode, 0);
      info.widgetFeatures = values.getInt(R.styleable.AppWidgetProviderInfo_widgetFeatures, 0);
      info.widgetCategory = AppWidgetProviderInfo.WIDGET_CATEGORY_HOME_SCREEN;
      String configure = values.getString(R.styleable.AppWidgetProviderInfo_configure);
      info.configure =
          configure == null ? null : new ComponentName(Server.packageName(), configure);
    }
    return info;
  }

  /** A number and its unit, which {@code AppWidgetManager} turns into pixels. */
  private static int packedSize(TypedArray values, int index) {
    return values.hasValue(index) ? values.peekValue(index).data : 0;
  }

  private static void shortcut(
      PackageParser.Activity activity, XmlResourceParser xml, List<ShortcutInfo> into)
      throws IOException, XmlPullParserException {
    Resources resources = Components.resources();
    String id;
    String label;
    try (TypedArray values = resources.obtainAttributes(xml, R.styleable.Shortcut)) {
      id = values.getNonResourceString(R.styleable.Shortcut_shortcutId);
      label = values.getString(R.styleable.Shortcut_shortcutShortLabel);
      if (id == null || label == null || !values.getBoolean(R.styleable.Shortcut_enabled, true)) {
        return;
      }
    }
    List<Intent> intents = new ArrayList<>();
    for (int depth = xml.getDepth();
        xml.next() != XmlPullParser.END_TAG || xml.getDepth() > depth; ) {
      if (xml.getEventType() == XmlPullParser.START_TAG && xml.getName().equals("intent")) {
        intents.add(Intent.parseIntent(resources, xml, xml));
      }
    }
    if (intents.isEmpty() || intents.stream().anyMatch(intent -> intent.getAction() == null)) {
      return;
    }
    intents.get(0).addFlags(Intent.FLAG_ACTIVITY_CLEAR_TASK | Intent.FLAG_ACTIVITY_TASK_ON_HOME);
    int flags = ShortcutInfo.FLAG_MANIFEST | ShortcutInfo.FLAG_IMMUTABLE;
    Intent[] sent = intents.toArray(Intent[]::new);
    ComponentName owner = activity.getComponentName();
    into.add(
        new ShortcutInfo(
            0,
            id,
            Server.packageName(),
            owner,
            null,
            label,
            0,
            null,
            null,
            0,
            null,
            null,
            0,
            null,
            null,
            sent,
            into.size(),
            null,
            0,
            flags,
            0,
            null,
            null,
            null,
            0,
            null,
            null,
            null,
            null));
  }
}
