package dev.seedwalk.host.system.launcher;

import static android.appwidget.AppWidgetManager.EXTRA_APPWIDGET_ID;

import android.appwidget.AppWidgetManager;
import android.appwidget.AppWidgetProviderInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentSender;
import android.content.pm.ParceledListSlice;
import android.os.Bundle;
import android.util.SizeF;
import android.widget.RemoteViews;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.work.Broadcasts;
import dev.seedwalk.host.system.work.PendingIntents;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The widget service, in the order of Android's {@code AppWidgetServiceImpl}. */
public final class Widgets {
  private static final SizeF SMALL = new SizeF(250, 180);
  private static final SizeF LARGE = new SizeF(320, 400);

  public static int[] idsOf(ComponentName provider) {
    return placed().values().stream()
        .filter(widget -> widget.provider().provider.equals(provider))
        .mapToInt(Widget::id)
        .toArray();
  }

  /** Android asks for the first update at once, whatever its guide says of configuration. */
  public static int add(AppWidgetProviderInfo provider) {
    int id = ++Server.records().lastWidgetId;
    if (idsOf(provider.provider).length == 0) {
      tell(provider, new Intent(AppWidgetManager.ACTION_APPWIDGET_ENABLED));
    }
    placed().put(id, new Widget(id, provider, false, false, null, List.of()));
    update(id);
    return id;
  }

  public static void finishSetUp(int id) {
    placed().computeIfPresent(id, (key, widget) -> widget.setUp());
    tellSize(id);
  }

  /** Drops the widgets whose configuration activities went without an answer. */
  public static void abandonSetUps() {
    placed().values().removeIf(widget -> !widget.isSetUp());
  }

  public static void update(int id) {
    tell(
        placed().get(id).provider(),
        new Intent(AppWidgetManager.ACTION_APPWIDGET_UPDATE)
            .putExtra(AppWidgetManager.EXTRA_APPWIDGET_IDS, new int[] {id}));
  }

  public static void resize(int id) {
    placed().computeIfPresent(id, (key, widget) -> widget.resized());
    tellSize(id);
  }

  public static void remove(int id) {
    Widget widget = placed().remove(id);
    if (widget != null) {
      Intent deleted = new Intent(AppWidgetManager.ACTION_APPWIDGET_DELETED);
      tell(widget.provider(), deleted.putExtra(EXTRA_APPWIDGET_ID, id));
      if (idsOf(widget.provider().provider).length == 0) {
        tell(widget.provider(), new Intent(AppWidgetManager.ACTION_APPWIDGET_DISABLED));
      }
    }
  }

  public static void afterBoot() {
    for (Widget widget : placed().values()) {
      tell(widget.provider(), new Intent(AppWidgetManager.ACTION_APPWIDGET_ENABLED));
      update(widget.id());
    }
  }

  public int[] getAppWidgetIds(ComponentName provider) {
    return idsOf(provider);
  }

  public AppWidgetProviderInfo getAppWidgetInfo(String caller, int id) {
    return placed().containsKey(id) ? placed().get(id).provider().clone() : null;
  }

  public ParceledListSlice<AppWidgetProviderInfo> getInstalledProvidersForProfile() {
    List<AppWidgetProviderInfo> providers = new ArrayList<>(Declared.widgets());
    providers.replaceAll(AppWidgetProviderInfo::clone);
    return new ParceledListSlice<>(providers);
  }

  public Bundle getAppWidgetOptions(String caller, int id) {
    return placed().containsKey(id) ? options(placed().get(id)) : new Bundle();
  }

  public void updateAppWidgetProvider(ComponentName provider, RemoteViews views) {
    updateAppWidgetIds(null, idsOf(provider), views);
  }

  public void updateAppWidgetIds(String caller, int[] ids, RemoteViews views) {
    for (int id : ids == null ? new int[0] : ids) {
      placed().computeIfPresent(id, (key, widget) -> widget.showing(views, List.of()));
      WidgetViews.show(placed().get(id), false);
    }
  }

  public void partiallyUpdateAppWidgetIds(String caller, int[] ids, RemoteViews changes) {
    for (int id : ids == null ? new int[0] : ids) {
      Widget widget = placed().get(id);
      if (widget != null && widget.views() != null) {
        RemoteViews merged = new RemoteViews(widget.views());
        merged.mergeRemoteViews(changes);
        updateAppWidgetIds(caller, new int[] {id}, merged);
      }
    }
  }

  public void notifyAppWidgetViewDataChanged(String caller, int[] ids) {
    for (int id : ids == null ? new int[0] : ids) {
      WidgetViews.show(placed().get(id), true);
    }
  }

  public boolean isRequestPinAppWidgetSupported() {
    return true;
  }

  /** The user agrees. A pinned widget skips its configuration activity. */
  public boolean requestPinAppWidget(
      String caller, ComponentName name, Bundle extras, IntentSender pinned) {
    for (AppWidgetProviderInfo provider : Declared.widgets()) {
      if (provider.provider.equals(name)) {
        int id = add(provider);
        finishSetUp(id);
        if (pinned != null) {
          PendingIntents.send(pinned.getTarget(), new Intent().putExtra(EXTRA_APPWIDGET_ID, id));
        }
        return true;
      }
    }
    return false;
  }

  static SizeF sizeOf(Widget widget) {
    return widget.isLarge() ? LARGE : SMALL;
  }

  private static Bundle options(Widget widget) {
    SizeF size = sizeOf(widget);
    Bundle options = new Bundle();
    options.putInt(AppWidgetManager.OPTION_APPWIDGET_MIN_WIDTH, (int) size.getWidth());
    options.putInt(AppWidgetManager.OPTION_APPWIDGET_MAX_WIDTH, (int) size.getWidth());
    options.putInt(AppWidgetManager.OPTION_APPWIDGET_MIN_HEIGHT, (int) size.getHeight());
    options.putInt(AppWidgetManager.OPTION_APPWIDGET_MAX_HEIGHT, (int) size.getHeight());
    options.putInt(
        AppWidgetManager.OPTION_APPWIDGET_HOST_CATEGORY,
        AppWidgetProviderInfo.WIDGET_CATEGORY_HOME_SCREEN);
    options.putParcelableArrayList(
        AppWidgetManager.OPTION_APPWIDGET_SIZES, new ArrayList<>(List.of(size)));
    return options;
  }

  private static void tellSize(int id) {
    Widget widget = placed().get(id);
    if (widget != null) {
      tell(
          widget.provider(),
          new Intent(AppWidgetManager.ACTION_APPWIDGET_OPTIONS_CHANGED)
              .putExtra(EXTRA_APPWIDGET_ID, id)
              .putExtra(AppWidgetManager.EXTRA_APPWIDGET_OPTIONS, options(widget)));
    }
  }

  private static void tell(AppWidgetProviderInfo provider, Intent intent) {
    Broadcasts.announce(intent.setComponent(provider.provider));
  }

  static Map<Integer, Widget> placed() {
    return Server.records().widgets;
  }
}
