package dev.seedwalk.host.system.launcher;

import android.app.ActivityThread;
import android.app.IServiceConnection;
import android.app.PendingIntent;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.res.Resources;
import android.os.IBinder;
import android.os.RemoteException;
import android.util.Log;
import android.view.View;
import android.widget.AdapterView;
import android.widget.CompoundButton;
import android.widget.FrameLayout;
import android.widget.RemoteViews;
import com.android.internal.widget.IRemoteViewsFactory;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.work.Services;
import java.util.ArrayList;
import java.util.List;

/**
 * Does the launcher's part: inflates a widget's views, asks the app for the rows of its lists, and
 * notes what can be tapped. Nothing is drawn.
 */
final class WidgetViews {
  /** About what a launcher loads ahead, and the few of them that are offered. */
  private static final int ROWS_LOADED = 20;

  private static final int ROWS_OFFERED = 2;

  private final Widget widget;
  private final boolean dataChanged;
  private final List<Widget.Tap> taps = new ArrayList<>();

  private WidgetViews(Widget widget, boolean dataChanged) {
    this.widget = widget;
    this.dataChanged = dataChanged;
  }

  /** {@code widget} may be null, as apps update widgets that are gone. */
  static void show(Widget widget, boolean dataChanged) {
    if (widget != null && widget.views() != null) {
      WidgetViews shown = new WidgetViews(widget, dataChanged);
      Server.tellLater(app -> shown.read(widget.views(), "", null));
    }
  }

  /** For a list's row, {@code template} is the list's share of the intent. */
  private void read(RemoteViews sent, String prefix, PendingIntent template) {
    Widget current = Widgets.placed().get(widget.id());
    if (current == null || current.views() != widget.views()) {
      return;
    }
    Context context = ActivityThread.currentApplication().getBaseContext();
    RemoteViews views = sent.getRemoteViewsToApply(context, Widgets.sizeOf(widget));
    View root;
    try {
      root = views.apply(context, new FrameLayout(context));
    } catch (RuntimeException | LinkageError e) {
      // This would happen in the launcher, which says "Can't load widget".
      Log.w("Launcher", "Cannot show " + widget.provider().provider, e);
      return;
    }
    List<Object> actions = actions(views);
    for (Object action : actions) {
      View view = root.findViewById(Reflect.<Integer>get(action, "mViewId"));
      if (view != null && isVisible(view)) {
        readAction(action, view, prefix, prefix.isEmpty() ? templateOf(view, actions) : template);
      }
    }
    Widgets.placed()
        .computeIfPresent(widget.id(), (id, it) -> it.showing(it.views(), List.copyOf(taps)));
  }

  private void readAction(Object action, View view, String prefix, PendingIntent template) {
    switch (action.getClass().getSimpleName()) {
      case "SetOnClickResponse", "SetOnCheckedChangeResponse" -> {
        Object response = Reflect.get(action, "mResponse");
        Intent fillIn = Reflect.get(response, "mFillIntent");
        PendingIntent own = Reflect.get(response, "mPendingIntent");
        // A row's taps go only through its list.
        PendingIntent target = prefix.isEmpty() ? own : fillIn == null ? null : template;
        if (view instanceof CompoundButton button) {
          fillIn = fillIn == null ? new Intent() : new Intent(fillIn);
          fillIn.putExtra(RemoteViews.EXTRA_CHECKED, !button.isChecked());
        }
        String name = prefix + nameOf(view);
        taps.removeIf(tap -> tap.name().equals(name));
        taps.add(new Widget.Tap(name, target, fillIn));
      }
      case "SetRemoteViewsAdapterIntent" ->
          Services.bind(Reflect.get(action, "mIntent"), null, new Rows(view, template), true);
      case "SetRemoteCollectionItemListAdapterAction" -> {
        RemoteViews.RemoteCollectionItems items = Reflect.get(action, "mItems");
        for (int i = 0; items != null && i < Math.min(items.getItemCount(), ROWS_OFFERED); i++) {
          readRow(view, i, items.getItemView(i), template);
        }
      }
      default -> {}
    }
  }

  private void readRow(View list, int index, RemoteViews row, PendingIntent template) {
    read(row, nameOf(list) + " row " + (index + 1) + " ", template);
  }

  /** With those of nested views. */
  private static List<Object> actions(RemoteViews views) {
    List<Object> all = new ArrayList<>();
    List<Object> own = Reflect.get(views, "mActions");
    for (Object action : own == null ? List.of() : own) {
      all.add(action);
      if (action.getClass().getSimpleName().equals("ViewGroupActionAdd")) {
        all.addAll(actions(Reflect.get(action, "mNestedViews")));
      }
    }
    return all;
  }

  private static PendingIntent templateOf(View list, List<Object> actions) {
    PendingIntent template = null;
    for (Object action : actions) {
      if (action.getClass().getSimpleName().equals("SetPendingIntentTemplate")
          && Reflect.<Integer>get(action, "mViewId") == list.getId()) {
        template = Reflect.get(action, "mPendingIntentTemplate");
      }
    }
    return template;
  }

  /** A list that has an empty view is hidden only until its rows arrive. */
  private static boolean isVisible(View view) {
    boolean awaitsRows = view instanceof AdapterView<?> list && list.getEmptyView() != null;
    return (view.getVisibility() == View.VISIBLE || awaitsRows)
        && (!(view.getParent() instanceof View parent) || isVisible(parent));
  }

  private static String nameOf(View view) {
    try {
      return view.getResources().getResourceEntryName(view.getId());
    } catch (Resources.NotFoundException e) {
      return "#" + Integer.toHexString(view.getId());
    }
  }

  /** A connection to the service that makes a list's rows. */
  private final class Rows extends IServiceConnection.Stub {
    private final View list;
    private final PendingIntent template;

    Rows(View list, PendingIntent template) {
      this.list = list;
      this.template = template;
    }

    @Override
    public void connected(ComponentName name, IBinder binder, boolean dead) {
      if (binder != null) {
        // Factories count on being called off the main thread, and read databases there.
        new Thread(() -> load(IRemoteViewsFactory.Stub.asInterface(binder)), "binder:1").start();
      }
    }

    private void load(IRemoteViewsFactory factory) {
      try {
        if (dataChanged || !factory.isCreated()) {
          factory.onDataSetChanged();
        }
        factory.hasStableIds();
        factory.getViewTypeCount();
        factory.getLoadingView();
        for (int i = 0, count = Math.min(factory.getCount(), ROWS_LOADED); i < count; i++) {
          int index = i;
          RemoteViews row = factory.getViewAt(i);
          factory.getItemId(i);
          if (row != null && i < ROWS_OFFERED) {
            Server.tellLater(app -> readRow(list, index, row, template));
          }
        }
      } catch (RemoteException e) {
        throw e.rethrowAsRuntimeException();
      }
      Server.tellLater(app -> Services.unbind(this));
    }
  }
}
