package dev.seedwalk.host.doors;

import android.app.Activity;
import android.appwidget.AppWidgetManager;
import android.appwidget.AppWidgetProviderInfo;
import android.content.Intent;
import android.content.pm.ShortcutInfo;
import dev.seedwalk.host.activity.Starter;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.launcher.Declared;
import dev.seedwalk.host.system.launcher.Shortcuts;
import dev.seedwalk.host.system.launcher.Widget;
import dev.seedwalk.host.system.launcher.Widgets;
import dev.seedwalk.host.system.packages.Components;
import dev.seedwalk.host.system.work.PendingIntents;
import java.util.List;

/** What a user can do with the app in the launcher: its shortcuts and its widgets. */
final class HomeScreen {
  private HomeScreen() {}

  static void addDoors(Starter starter, List<Door> doors) {
    for (ShortcutInfo shortcut : Shortcuts.all()) {
      Intent[] intents = shortcut.getIntents();
      if (shortcut.isEnabled() && intents != null && leadsIntoApp(intents[intents.length - 1])) {
        Runnable tap = () -> List.of(intents).forEach(intent -> start(starter, intent));
        doors.add(new Door(Door.Kind.SHORTCUT, shortcut.getId(), Door.Setting.HOME, tap));
      }
    }
    for (AppWidgetProviderInfo provider : Declared.widgets()) {
      add(doors, provider.provider.getShortClassName(), () -> place(starter, provider));
    }
    for (Widget widget : Server.records().widgets.values()) {
      if (widget.isSetUp()) {
        addWidget(widget, doors);
      }
    }
  }

  private static void addWidget(Widget widget, List<Door> doors) {
    String name = widget.provider().provider.getShortClassName();
    for (Widget.Tap tap : widget.taps()) {
      if (PendingIntents.isLive(tap.target())) {
        Runnable send = () -> PendingIntents.send(tap.target().getTarget(), tap.fillIn());
        add(doors, name + ": " + tap.name(), send);
      }
    }
    if (widget.provider().updatePeriodMillis > 0) {
      add(doors, name + " (update)", () -> Widgets.update(widget.id()));
    }
    if (widget.provider().resizeMode != AppWidgetProviderInfo.RESIZE_NONE) {
      add(doors, name + " (resize)", () -> Widgets.resize(widget.id()));
    }
    add(doors, name + " (remove)", () -> Widgets.remove(widget.id()));
  }

  private static void add(List<Door> doors, String name, Runnable enter) {
    doors.add(new Door(Door.Kind.WIDGET, name, Door.Setting.HOME, enter));
  }

  private static boolean leadsIntoApp(Intent intent) {
    return !Components.resolve(Server.app().activities, intent, intent.getType(), 0).isEmpty();
  }

  private static void start(Starter starter, Intent intent) {
    starter.startFromOutside(Server.copy(intent), false, null);
  }

  /** The widget takes the place of any other of its kind, so that its name means one widget. */
  private static void place(Starter starter, AppWidgetProviderInfo provider) {
    for (int old : Widgets.idsOf(provider.provider)) {
      Widgets.remove(old);
    }
    int id = Widgets.add(provider);
    Intent configure =
        new Intent(AppWidgetManager.ACTION_APPWIDGET_CONFIGURE)
            .setComponent(provider.configure)
            .putExtra(AppWidgetManager.EXTRA_APPWIDGET_ID, id);
    if (provider.configure == null) {
      Widgets.finishSetUp(id);
    } else if (!starter.startFromOutside(configure, false, result -> configured(id, result))) {
      Widgets.remove(id);
    }
  }

  private static void configured(int id, int result) {
    if (result == Activity.RESULT_OK) {
      Widgets.finishSetUp(id);
    } else {
      Widgets.remove(id);
    }
  }
}
