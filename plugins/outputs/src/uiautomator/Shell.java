import androidx.test.uiautomator.UiDevice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the device's shell can do to an app, and tell about it. */
final class Shell {
  private static final Pattern RUNTIME_PERMISSION =
      Pattern.compile("([\\w.]+): granted=\\w+, flags=\\[");

  private final UiDevice device;
  private final String app;
  private final long start = System.currentTimeMillis();

  Shell(UiDevice device, String app) {
    this.device = device;
    this.app = app;
  }

  /** Runs a command, in which {@code %s} stands for the app. */
  String run(String command) {
    try {
      return device.executeShellCommand(command.replace("%s", app));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** Does what a tap on the launcher's icon does. */
  void launch() {
    String launcher = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";
    String[] lines = run("cmd package resolve-activity --brief " + launcher + " %s").split("\n");
    String activity = lines[lines.length - 1].trim();
    if (!activity.startsWith(app + "/")) {
      throw new IllegalStateException(app + " is not installed, or has no launcher activity");
    }
    run("am start " + launcher + " -f 0x10200000 -n " + activity);
  }

  /** Runs a command for each of the app's runtime permissions, which {@code %p} stands for. */
  void forEachPermission(String command) {
    Matcher permissions = RUNTIME_PERMISSION.matcher(run("dumpsys package %s"));
    while (permissions.find()) {
      run(command.replace("%p", permissions.group(1)));
    }
  }

  /** What a log buffer has received since the test began. */
  String log(String buffer) {
    String since = String.format(Locale.ROOT, "%d.%03d", start / 1000, start % 1000);
    return run("logcat -d -v raw -b " + buffer + " -T " + since);
  }

  /** The log of the app's Java or native crash since the test began, or null. */
  String crash() {
    String log = log("crash");
    Matcher process =
        Pattern.compile("(Process: |>>> )" + Pattern.quote(app) + "[:, ]").matcher(log);
    return process.find() ? log.substring(process.start()) : null;
  }

  /** Whether Android has declared the app not responding since the test began. */
  boolean hasHung() {
    return log("events -s am_anr").contains("," + app + ",");
  }
}
