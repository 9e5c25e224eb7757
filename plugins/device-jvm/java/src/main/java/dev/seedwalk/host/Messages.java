package dev.seedwalk.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.util.Log;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;
import android.widget.Toast;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.jdk.Scheduler;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.StringJoiner;

/** Collects what the app says: its log, its standard streams and its toasts. */
final class Messages {
  private static final int MAX_LINES_PER_STEP = 1_000;

  /** Logcat's own limit for one entry is about half of this. */
  private static final int MAX_LENGTH = 8_000;

  private static volatile Effects effects = new Effects();
  private static boolean keepLogs;

  private Messages() {}

  /** Sends the standard streams to the log, as Android does. */
  static void install(boolean logs) {
    keepLogs = logs;
    System.setOut(stream(Log.INFO, "System.out"));
    System.setErr(stream(Log.WARN, "System.err"));
  }

  static void collectInto(Effects step) {
    effects = step;
  }

  @Patch(value = "android.util.Log", method = "println_native")
  static int log(int buffer, int priority, String tag, String message) {
    if (message == null) {
      throw new NullPointerException("println needs a message");
    }
    if (keepLogs && !Scheduler.isDoomed()) {
      String kept = message.substring(0, Math.min(message.length(), MAX_LENGTH));
      synchronized (Messages.class) {
        if (effects.logs.size() < MAX_LINES_PER_STEP) {
          effects.logs.add(new Effects.LogLine(priority, tag == null ? "" : tag, kept));
        }
      }
    }
    return message.length();
  }

  /** Keeps a logged exception in one entry, which logcat would split. */
  @Patch("android.util.Log")
  static int printlns(int buffer, int priority, String tag, String message, Throwable error) {
    String trace = keepLogs && error != null ? "\n" + Log.getStackTraceString(error) : "";
    return log(buffer, priority, tag, message + trace);
  }

  @Patch("android.util.Log")
  static boolean isLoggable(String tag, int level) {
    return level >= Log.INFO;
  }

  @Patch("android.util.Log")
  static int logger_entry_max_payload_native() {
    return MAX_LENGTH;
  }

  /** On a user's build of Android, a terrible failure is only logged. */
  @Patch("com.android.internal.os.RuntimeInit")
  static void wtf() {}

  /** A toast takes no input and soon goes, so it is reported and not shown. */
  @Patch("android.widget.Toast")
  static void show(Toast self) {
    CharSequence text = Reflect.get(self, "mText");
    View view = Reflect.get(self, "mNextView");
    if (text == null && view == null) {
      throw new IllegalStateException("You must either set a text or a view");
    }
    StringJoiner parts = new StringJoiner(" ");
    addTexts(view, parts);
    effects.toasts.add(view == null ? text.toString() : parts.toString());
  }

  @Patch("android.widget.Toast")
  static void cancel() {}

  private static void addTexts(View view, StringJoiner into) {
    if (view instanceof TextView text && text.length() > 0) {
      into.add(text.getText());
    } else if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++) {
        addTexts(group.getChildAt(i), into);
      }
    }
  }

  private static PrintStream stream(int priority, String tag) {
    ByteArrayOutputStream lines =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void flush() {
            if (count > MAX_LENGTH || count > 0 && buf[count - 1] == '\n') {
              log(0, priority, tag, toString(UTF_8).stripTrailing());
              reset();
            }
          }
        };
    return new PrintStream(lines, true, UTF_8);
  }
}
