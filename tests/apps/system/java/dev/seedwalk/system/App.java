package dev.seedwalk.system;

import android.app.Application;
import android.util.Log;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each check of this app logs what it saw, and the tests know what a phone would have logged. */
public final class App extends Application {
  static void say(Object... parts) {
    Log.i("Seen", Stream.of(parts).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  /** Says what a call threw. */
  static void refused(Callable<?> call) {
    try {
      say("allowed", call.call());
    } catch (Exception e) {
      say(e.getClass().getSimpleName());
    }
  }

  @Override
  public void onCreate() {
    super.onCreate();
    say("application");
  }
}
