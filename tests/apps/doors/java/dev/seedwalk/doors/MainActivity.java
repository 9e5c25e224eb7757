package dev.seedwalk.doors;

import android.app.Activity;
import android.app.AlarmManager;
import android.app.PendingIntent;
import android.app.job.JobInfo;
import android.app.job.JobScheduler;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.os.Bundle;
import android.os.SystemClock;
import android.text.TextUtils;
import android.util.Log;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens doors, and compares what is typed. */
public final class MainActivity extends Activity {
  private EditText code;

  static void say(Object... parts) {
    Log.i("Seen", Stream.of(parts).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    code = new EditText(this);
    code.setContentDescription("code");
    column.addView(code);
    add(column, "Check", () -> say(check(code.getText().toString().trim())));
    add(column, "Remind", this::remind);
    add(column, "Publish", this::publish);
    add(column, "Exit", () -> finishAffinity());
    setContentView(column);
  }

  private void add(LinearLayout column, String label, Runnable action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> action.run());
    column.addView(button);
  }

  private String check(String text) {
    if (getPackageName().equals("not typed")
        || "sesame".equalsIgnoreCase(text)
        || text.startsWith("ID-", 0)
        || TextUtils.equals(code.getText(), "open")
        || text.matches("[A-Z]{2}\\d{3}")) {
      return "in";
    }
    return switch (text) {
      case "north" -> "up";
      case "south" -> "down";
      case "east" -> "right";
      default -> "out";
    };
  }

  private void remind() {
    Intent ring = new Intent("ring", null, this, Listener.class);
    getSystemService(AlarmManager.class)
        .set(
            AlarmManager.ELAPSED_REALTIME_WAKEUP,
            SystemClock.elapsedRealtime() + AlarmManager.INTERVAL_DAY,
            PendingIntent.getBroadcast(this, 0, ring, PendingIntent.FLAG_IMMUTABLE));
    getSystemService(JobScheduler.class)
        .schedule(
            new JobInfo.Builder(1, new ComponentName(this, Listener.Job.class))
                .setMinimumLatency(3 * AlarmManager.INTERVAL_DAY)
                .build());
  }

  private void publish() {
    ShortcutManager shortcuts = getSystemService(ShortcutManager.class);
    Intent intent = new Intent("recent", null, this, Viewer.class).putExtra("note", 7);
    shortcuts.setDynamicShortcuts(
        List.of(
            new ShortcutInfo.Builder(this, "recent").setShortLabel("7").setIntent(intent).build()));
    say(
        shortcuts.getManifestShortcuts().get(0).getShortLabel(),
        shortcuts.getDynamicShortcuts().size());
  }
}
