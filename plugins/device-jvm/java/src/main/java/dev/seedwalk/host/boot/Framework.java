package dev.seedwalk.host.boot;

import android.content.type.DefaultMimeMapFactory;
import android.os.Looper;
import android.view.ThreadedRenderer;
import dev.seedwalk.host.loader.NativeCode;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import libcore.content.type.MimeMap;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.GetInstallerPackageNameMode;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.annotation.LooperMode;
import org.robolectric.annotation.ResourcesMode;
import org.robolectric.annotation.SQLiteMode;
import org.robolectric.config.ConfigurationRegistry;
import org.robolectric.nativeruntime.DefaultNativeRuntimeLoader;
import org.robolectric.util.PerfStatsCollector;

/** Brings Android's framework classes to life in this JVM, as Robolectric's test runner would. */
public final class Framework {
  /** Android 15. */
  public static final int API_LEVEL = 35;

  private Framework() {}

  /** The table that every other part adds its shadows and patches to. */
  public static ShadowTable shadows() {
    ShadowTable table = new ShadowTable();
    StockFakes.remove(table);
    table.patches(Binders.class);
    return table;
  }

  /** Links the framework, loads its native code, and makes the main looper. */
  public static void boot(ShadowTable table) throws ReflectiveOperationException {
    PerfStatsCollector.getInstance().setEnabled(false);
    ConfigurationRegistry.instance =
        new ConfigurationRegistry(
            Map.of(
                GetInstallerPackageNameMode.Mode.class, GetInstallerPackageNameMode.Mode.REALISTIC,
                GraphicsMode.Mode.class, GraphicsMode.Mode.NATIVE,
                LooperMode.Mode.class, LooperMode.Mode.PAUSED,
                ResourcesMode.Mode.class, ResourcesMode.Mode.BINARY,
                SQLiteMode.Mode.class, SQLiteMode.Mode.NATIVE));
    Linker.install(table, API_LEVEL);
    Reflect.setStatic(RuntimeEnvironment.class, "apiLevel", API_LEVEL);
    RuntimeEnvironment.setAndroidFrameworkJarPath(jar());
    loadNativeCode();
    // Uri.Builder before Uri would run into a cycle of static initialisers.
    Class.forName("android.net.Uri");
    Reflect.callStatic(Looper.class, "prepareMainLooper");
    MimeMap.setDefaultSupplier(DefaultMimeMapFactory::create);
    // Windows only record display lists; one shared renderer draws them for a screenshot.
    ThreadedRenderer.sRendererEnabled = false;
  }

  /** The archive that holds the framework's resources. */
  public static Path jar() {
    String url = Framework.class.getResource("/build.prop").toString();
    return Path.of(URI.create(url.substring("jar:".length(), url.lastIndexOf('!'))));
  }

  private static void loadNativeCode() {
    DefaultNativeRuntimeLoader loader = new NativeCode();
    Reflect.<AtomicReference<Object>>getStatic(
            DefaultNativeRuntimeLoader.class, "nativeRuntimeLoader")
        .set(loader);
    loader.ensureLoaded();
  }
}
