package dev.seedwalk.doors;

import static dev.seedwalk.doors.MainActivity.say;

import android.app.Activity;
import android.app.PendingIntent;
import android.appwidget.AppWidgetManager;
import android.appwidget.AppWidgetProvider;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.os.Looper;
import android.widget.Button;
import android.widget.RemoteViews;
import android.widget.RemoteViewsService;

/** A home-screen widget with two buttons and a list. */
public final class Board extends AppWidgetProvider {
  /** Fills the widget when its button is tapped. */
  public static final class Configure extends Activity {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      Button done = new Button(this);
      done.setText("Done");
      done.setOnClickListener(
          view -> {
            fill(this, getIntent().getIntExtra(AppWidgetManager.EXTRA_APPWIDGET_ID, 0));
            setResult(RESULT_OK, getIntent());
            finish();
          });
      setContentView(done);
    }
  }

  /** Makes the list's one row. */
  public static final class Rows extends RemoteViewsService {
    @Override
    public RemoteViewsFactory onGetViewFactory(Intent intent) {
      return new RemoteViewsFactory() {
        @Override
        public void onDataSetChanged() {
          say("rows on the main thread:", Looper.getMainLooper().isCurrentThread());
        }

        @Override
        public RemoteViews getViewAt(int position) {
          RemoteViews row = new RemoteViews(getPackageName(), R.layout.row);
          row.setOnClickFillInIntent(R.id.title, new Intent().putExtra("note", 5));
          return row;
        }

        @Override
        public int getCount() {
          return 1;
        }

        @Override
        public int getViewTypeCount() {
          return 1;
        }

        @Override
        public long getItemId(int position) {
          return position;
        }

        @Override
        public boolean hasStableIds() {
          return true;
        }

        @Override
        public RemoteViews getLoadingView() {
          return null;
        }

        @Override
        public void onCreate() {}

        @Override
        public void onDestroy() {}
      };
    }
  }

  @Override
  public void onReceive(Context context, Intent intent) {
    say(intent.getAction().replace("android.appwidget.action.APPWIDGET_", ""));
  }

  private static void fill(Context context, int id) {
    RemoteViews views = new RemoteViews(context.getPackageName(), R.layout.board);
    views.setOnClickPendingIntent(R.id.add, viewer(context, "add"));
    views.setOnClickPendingIntent(R.id.hidden, viewer(context, "hidden"));
    views.setRemoteAdapter(R.id.notes, new Intent(context, Rows.class));
    views.setPendingIntentTemplate(R.id.notes, viewer(context, "row"));
    AppWidgetManager.getInstance(context).updateAppWidget(id, views);
  }

  private static PendingIntent viewer(Context context, String action) {
    Intent intent = new Intent(action, null, context, Viewer.class);
    return PendingIntent.getActivity(context, 0, intent, PendingIntent.FLAG_MUTABLE);
  }
}
