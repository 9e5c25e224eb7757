package dev.seedwalk.host.loader;

import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.jdk.LazyStatics;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads the app's classes and resources, and shows it no more of the host than a phone has. */
final class AppClassLoader extends LazyStatics {
  static {
    registerAsParallelCapable();
  }

  private final ClassTable table;
  private final Probes probes;
  private final ZipFile classes;
  private final List<ZipFile> apks = new ArrayList<>();
  private final Queue<Class<?>> defined = new ConcurrentLinkedQueue<>();

  AppClassLoader(ClassTable table, Probes probes, Path classes, List<Path> apks)
      throws IOException {
    super(AppClassLoader.class.getClassLoader());
    this.table = table;
    this.probes = probes;
    this.classes = new ZipFile(classes.toFile());
    for (Path apk : apks) {
      this.apks.add(new ZipFile(apk.toFile()));
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      if (table.find(name) == null && BootClassPath.offers(name)) {
        return getParent().loadClass(name);
      }
      return findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (table.find(name) == null) {
      throw new ClassNotFoundException("Didn't find class \"" + name + "\" on path: base.apk");
    }
    byte[] translated = bytesOf(name.replace('.', '/'));
    if (translated == null) {
      throw AppHooks.untranslatable(name);
    }
    byte[] bytes = table.find(name).own() ? probes.addTo(translated) : translated;
    Class<?> type = defineClass(name, bytes, 0, bytes.length);
    defined.add(type);
    return type;
  }

  /** The file of the class with this internal name, or null if it could not be translated. */
  byte[] bytesOf(String name) {
    ZipEntry entry = classes.getEntry(name + ".class");
    if (entry == null) {
      return null;
    }
    try (InputStream in = classes.getInputStream(entry)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new LinkageError("cannot read the class " + name, e);
    }
  }

  @Override
  protected void initialize(Class<?> type) {
    ClassTable.Row row = table.find(type.getName());
    if (row != null && row.guard() >= 0) {
      Statics.ensure(row.guard());
    }
  }

  /** Drops what the JDK remembers of the last process's enum constants, also in annotations. */
  void forgetReflection() {
    for (String cache :
        List.of(
            "enumConstants",
            "enumConstantDirectory",
            "annotationData",
            "annotationType",
            "reflectionData")) {
      defined.forEach(type -> Reflect.set(type, cache, null));
    }
  }

  @Override
  public URL getResource(String name) {
    Enumeration<URL> all = getResources(name);
    return all.hasMoreElements() ? all.nextElement() : null;
  }

  @Override
  public Enumeration<URL> getResources(String name) {
    List<URL> found = new ArrayList<>();
    for (ZipFile apk : apks) {
      if (apk.getEntry(name) != null) {
        try {
          found.add(new URI("jar", "file:" + apk.getName() + "!/" + name, null).toURL());
        } catch (URISyntaxException | MalformedURLException e) {
          throw new IllegalArgumentException(name, e);
        }
      }
    }
    return Collections.enumeration(found);
  }

  /** Reads the archive directly, since going through a URL would check the APK's signature. */
  @Override
  public InputStream getResourceAsStream(String name) {
    for (ZipFile apk : apks) {
      ZipEntry entry = apk.getEntry(name);
      if (entry != null) {
        try {
          return apk.getInputStream(entry);
        } catch (IOException e) {
          return null;
        }
      }
    }
    return null;
  }
}
