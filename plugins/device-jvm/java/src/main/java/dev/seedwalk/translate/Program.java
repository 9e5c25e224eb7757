package dev.seedwalk.translate;

import com.googlecode.d2j.DexConstants;
import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexFieldNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.d2j.reader.DexFileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * The classes of an app: their outlines, how names resolve among them, and their code on demand.
 */
final class Program {
  private static final int OUTLINE =
      DexFileReader.SKIP_CODE | DexFileReader.SKIP_DEBUG | DexFileReader.SKIP_FIELD_CONSTANT;

  private static final Pattern PLATFORM =
      Pattern.compile(
          "android/|com/android/internal/|dalvik/|java/|javax/(crypto|net|security|xml)/(?!stream)"
              + "|org/(json|w3c/dom|xml/sax|xmlpull/v1)/");

  /** A deeper hierarchy is taken for a cycle, which only a forged file has. */
  private static final int MAX_DEPTH = 200;

  /** One class; {@code id} is its place in {@link #classes}. */
  record Type(int id, String name, DexClassNode outline, DexFileReader dex, int indexInDex) {
    String superName() {
      return outline.superClass == null ? null : internal(outline.superClass);
    }

    List<DexMethodNode> methods() {
      return outline.methods == null ? List.of() : outline.methods;
    }

    List<DexFieldNode> fields() {
      return outline.fields == null ? List.of() : outline.fields;
    }

    /** The class with its code. */
    DexClassNode read() {
      DexFileNode file = new DexFileNode();
      synchronized (dex) {
        dex.accept(file, indexInDex, 0);
      }
      return file.clzs.get(0);
    }

    /** Whether this is a generated table of resource ids, which never changes. */
    boolean isResourceTable() {
      String simple = name.substring(name.lastIndexOf('/') + 1);
      return simple.startsWith("R$")
          && methods().stream().allMatch(method -> method.method.getName().startsWith("<"))
          && fields().stream().allMatch(field -> field.field.getType().matches("\\[?I"));
    }
  }

  final List<Type> classes = new ArrayList<>();
  private final Map<String, Type> byName = new HashMap<>();
  private final Map<String, Boolean> platformInterfaces = new ConcurrentHashMap<>();

  /** Reads the DEX files in Android's order, in which the first definition of a class wins. */
  Program(List<Path> apks) throws IOException {
    for (Path apk : apks) {
      try (ZipFile zip = new ZipFile(apk.toFile())) {
        ZipEntry entry = zip.getEntry("classes.dex");
        for (int next = 2; entry != null; next++) {
          add(new DexFileReader(zip.getInputStream(entry).readAllBytes()));
          entry = zip.getEntry("classes" + next + ".dex");
        }
      }
    }
  }

  private void add(DexFileReader dex) {
    DexFileNode file = new DexFileNode();
    dex.accept(file, OUTLINE);
    for (int index = 0; index < file.clzs.size(); index++) {
      DexClassNode outline = file.clzs.get(index);
      Type type = new Type(classes.size(), internal(outline.className), outline, dex, index);
      if (!isPlatformClass(type.name) && byName.putIfAbsent(type.name, type) == null) {
        classes.add(type);
      }
    }
  }

  /** R8, for one, bundles stubs of classes that old phones lack. Where they exist, they win. */
  private static boolean isPlatformClass(String name) {
    return PLATFORM.matcher(name).lookingAt()
        && ClassLoader.getSystemResource(name + ".class") != null;
  }

  static String internal(String descriptor) {
    return descriptor.substring(1, descriptor.length() - 1);
  }

  /** The app's class of this name, or null. */
  Type find(String name) {
    return byName.get(name);
  }

  /** The named class and its superclasses, as far as the app defines them. */
  List<Type> lineage(String name) {
    List<Type> types = new ArrayList<>();
    for (Type at = find(name); at != null && types.size() < MAX_DEPTH; at = find(at.superName())) {
      types.add(at);
    }
    return types;
  }

  /** The nearest of the named class and its superclasses that the app does not define. */
  String platformBase(String name) {
    List<Type> types = lineage(name);
    return types.isEmpty() ? name : types.get(types.size() - 1).superName();
  }

  /** The app's class that gives {@code owner} this method, or else its platform base. */
  String declarerOfMethod(String owner, String name, String descriptor) {
    for (Type type : lineage(owner)) {
      for (DexMethodNode method : type.methods()) {
        if (method.method.getName().equals(name) && method.method.getDesc().equals(descriptor)) {
          return type.name;
        }
      }
    }
    return platformBase(owner);
  }

  /** The app's class or interface that gives {@code owner} this field, or null. */
  Type declarerOfField(String owner, String name, String descriptor) {
    return declarerOfField(find(owner), name, descriptor, 0);
  }

  private Type declarerOfField(Type type, String name, String descriptor, int depth) {
    if (type == null || depth > MAX_DEPTH) {
      return null;
    }
    for (DexFieldNode field : type.fields()) {
      if (field.field.getName().equals(name) && field.field.getType().equals(descriptor)) {
        return type;
      }
    }
    String[] interfaces = type.outline.interfaceNames;
    for (int i = 0; interfaces != null && i < interfaces.length; i++) {
      Type found = declarerOfField(find(internal(interfaces[i])), name, descriptor, depth + 1);
      if (found != null) {
        return found;
      }
    }
    return declarerOfField(find(type.superName()), name, descriptor, depth + 1);
  }

  boolean isInterface(String name) {
    Type type = find(name);
    return type != null
        ? (type.outline.access & DexConstants.ACC_INTERFACE) != 0
        : platformInterfaces.computeIfAbsent(name, Program::isPlatformInterface);
  }

  private static boolean isPlatformInterface(String name) {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      return in != null && (new ClassReader(in).getAccess() & Opcodes.ACC_INTERFACE) != 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
