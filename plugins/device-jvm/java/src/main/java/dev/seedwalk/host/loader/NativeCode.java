package dev.seedwalk.host.loader;

import android.graphics.Typeface;
import android.text.Hyphenator;
import java.io.File;
import java.util.Locale;
import java.util.Objects;
import org.robolectric.nativeruntime.DefaultNativeRuntimeLoader;

/** Loads Skia, SQLite and ICU as Robolectric does, but from files that the cache has unpacked. */
public final class NativeCode extends DefaultNativeRuntimeLoader {
  @Override
  public synchronized void ensureLoaded() {
    if (loaded.getAndSet(true)) {
      return;
    }
    File folder = new File(System.getProperty("seedwalk.native"));
    System.setProperty("robolectric.nativeruntime.fontdir", folder + "/fonts/");
    System.setProperty("icu.data.path", onlyFile(new File(folder, "icu")));
    System.setProperty("icu.locale.default", Locale.getDefault().toLanguageTag());
    System.setProperty("use_base_native_hostruntime", "true");
    System.setProperty("core_native_classes", String.join(",", getCoreClassNatives()));
    System.setProperty("graphics_native_classes", String.join(",", getGraphicsNatives()));
    System.setProperty("method_binding_format", METHOD_BINDING_FORMAT);
    System.load(onlyFile(new File(folder, "lib")));
    invokeDeferredStaticInitializers();
    setNativeSystemProperty("ro.hyphen.data.dir", folder + "/hyphen-data");
    Typeface.loadPreinstalledSystemFontMap();
    Hyphenator.init();
  }

  private static String onlyFile(File folder) {
    return Objects.requireNonNull(folder.listFiles(), folder.getPath())[0].getPath();
  }
}
