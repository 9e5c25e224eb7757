package dev.seedwalk.host.system.launcher;

import android.app.PendingIntent;
import android.appwidget.AppWidgetProviderInfo;
import android.content.Intent;
import android.widget.RemoteViews;
import java.util.List;

/**
 * One of the app's widgets on the home screen.
 *
 * @param isSetUp false while its configuration activity has not answered
 * @param views null until the app has sent some
 */
public record Widget(
    int id,
    AppWidgetProviderInfo provider,
    boolean isSetUp,
    boolean isLarge,
    RemoteViews views,
    List<Tap> taps) {
  /** A part that can be tapped. {@code fillIn} is a list row's share of the intent, or null. */
  public record Tap(String name, PendingIntent target, Intent fillIn) {}

  Widget setUp() {
    return new Widget(id, provider, true, isLarge, views, taps);
  }

  Widget resized() {
    return new Widget(id, provider, isSetUp, !isLarge, views, taps);
  }

  Widget showing(RemoteViews shown, List<Tap> offered) {
    return new Widget(id, provider, isSetUp, isLarge, shown, offered);
  }
}
