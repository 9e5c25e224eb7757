package dev.seedwalk.host;

import android.content.pm.PackageParser;
import android.content.res.Configuration;
import android.util.Log;
import dev.seedwalk.host.boot.Framework;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.boot.ShadowTable;
import dev.seedwalk.host.loader.AppCode;
import dev.seedwalk.host.process.ApplicationBinder;
import dev.seedwalk.host.process.CompatChanges;
import dev.seedwalk.host.process.Finalizers;
import dev.seedwalk.host.process.Frames;
import dev.seedwalk.host.process.Memory;
import dev.seedwalk.host.system.SystemServices;
import dev.seedwalk.host.time.Loopers;
import dev.seedwalk.host.time.ThreadExaminer;
import dev.seedwalk.host.time.Vsync;
import dev.seedwalk.host.window.Display;
import dev.seedwalk.host.window.Drawing;
import dev.seedwalk.host.window.Screenshots;
import dev.seedwalk.host.window.WindowRole;
import dev.seedwalk.host.wire.Channel;
import dev.seedwalk.host.wire.Replies;
import dev.seedwalk.host.wire.Request;
import dev.seedwalk.jdk.Driver;
import dev.seedwalk.jdk.net.Relay;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.robolectric.android.Bootstrap;
import org.robolectric.shadows.ShadowPackageParser;

/** Boots Android around one app, then serves the engine over the standard streams. */
public final class Main {
  private final Channel channel;
  private final AppCode code;
  private final Phone phone;
  private final User user;
  private final Screenshots screenshots;

  private Main(Settings settings, Channel channel) throws ReflectiveOperationException {
    this.channel = channel;
    Locale.setDefault(settings.locale());
    Messages.install(settings.logs());
    code = AppCode.open(settings.app(), settings.probes());
    Frames.install(code);
    Framework.boot(shadows());
    Display display =
        new Display(settings.width(), settings.height(), settings.density(), settings.locale());
    Reflect.setStatic(Bootstrap.class, "configuration", new Configuration(display.configuration()));
    Reflect.setStatic(Bootstrap.class, "displayMetrics", display.metrics());
    PackageParser.Package app = parse(code.apks());
    phone = new Phone(display, code, app, new Driver(new ThreadExaminer()), settings.seed());
    user = new User(phone, settings.doors());
    screenshots = new Screenshots(display, phone.windows);
  }

  /** Ends when the engine closes the input. Any failure of the host itself ends the JVM. */
  public static void main(String[] arguments) {
    PrintStream errors = System.err;
    int status = 0;
    try {
      Relay.install();
      new Main(Settings.parse(arguments), new Channel()).serve();
    } catch (Throwable failure) {
      failure.printStackTrace(errors);
      status = 1;
    }
    Runtime.getRuntime().halt(status);
  }

  /** Every shadow and patch of the host. */
  public static ShadowTable shadows() {
    ShadowTable table = Framework.shadows();
    table.patches(
        ApplicationBinder.class,
        CompatChanges.class,
        Drawing.class,
        Finalizers.class,
        Loopers.class,
        Memory.class,
        Messages.class,
        Vsync.class,
        WindowRole.class);
    AppCode.shadows(table);
    SystemServices.shadows(table);
    return table;
  }

  private static PackageParser.Package parse(List<Path> apks) {
    PackageParser.Package app = ShadowPackageParser.callParsePackage(apks.get(0));
    app.applicationInfo.uid = android.os.Process.myUid();
    app.applicationInfo.sourceDir = apks.get(0).toString();
    app.applicationInfo.publicSourceDir = app.applicationInfo.sourceDir;
    if (apks.size() > 1) {
      String[] splits = apks.stream().skip(1).map(Path::toString).toArray(String[]::new);
      app.applicationInfo.splitSourceDirs = splits;
      app.applicationInfo.splitPublicSourceDirs = splits;
    }
    return app;
  }

  private void serve() throws IOException {
    for (Request request = channel.receive(); request != null; request = channel.receive()) {
      String command = request.text();
      switch (command) {
        case "screenshot" -> sendScreenshot();
        case "adopt" -> {
          phone.system.adopt();
          channel.send(new byte[0]);
        }
        case "snapshot" -> channel.send(Replies.handle(user.snapshot()));
        default -> {
          Effects effects = user.step(command, request);
          effects.methods = code.newlyCovered();
          effects.branches = code.newBranches();
          effects.comparisons = code.comparisons();
          channel.send(Replies.step(user.screen(), phone.display, effects, phone.isWorn()));
        }
      }
    }
  }

  /**
   * The rows that have changed, then the number of the first; or nothing if there is no picture.
   */
  private void sendScreenshot() throws IOException {
    try {
      Screenshots.Change change = screenshots.take();
      channel.send(change.rows(), change.top());
    } catch (RuntimeException | LinkageError e) {
      Log.w("Seedwalk", "No screenshot could be taken", e);
      channel.send(new byte[0]);
    }
  }
}
