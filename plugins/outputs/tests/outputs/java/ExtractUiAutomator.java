import com.googlecode.d2j.dex.Dex2jar;
import com.googlecode.d2j.reader.BaseDexFileReader;
import com.googlecode.d2j.reader.MultiDexFileReader;
import com.googlecode.d2j.visitors.DexClassVisitor;
import com.googlecode.d2j.visitors.DexFileVisitor;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Writes UI Automator's classes into a folder. Maven Central does not have the library, but it has
 * Maestro's driver app, which is built with it and not shrunk.
 */
public final class ExtractUiAutomator {
  public static void main(String[] arguments) throws Exception {
    try (InputStream apk = ClassLoader.getSystemResourceAsStream("maestro-server.apk")) {
      BaseDexFileReader all = MultiDexFileReader.open(apk.readAllBytes());
      Dex2jar.from(new Wanted(all)).to(Files.createDirectories(Path.of(arguments[0])));
    }
  }

  private record Wanted(BaseDexFileReader all) implements BaseDexFileReader {
    @Override
    public int getDexVersion() {
      return all.getDexVersion();
    }

    @Override
    public List<String> getClassNames() {
      return all.getClassNames();
    }

    @Override
    public void accept(DexFileVisitor visitor) {
      accept(visitor, 0);
    }

    @Override
    public void accept(DexFileVisitor visitor, int index, int options) {
      all.accept(visitor, index, options);
    }

    @Override
    public void accept(DexFileVisitor visitor, int options) {
      DexFileVisitor filter =
          new DexFileVisitor(visitor) {
            @Override
            public DexClassVisitor visit(int access, String name, String parent, String[] faces) {
              boolean wanted = name.matches("Landroidx/test/(uiautomator|platform/app)/.*");
              return wanted ? super.visit(access, name, parent, faces) : null;
            }
          };
      all.accept(filter, options);
    }
  }
}
