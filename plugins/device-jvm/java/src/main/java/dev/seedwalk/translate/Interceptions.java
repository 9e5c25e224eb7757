package dev.seedwalk.translate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Which framework methods a shadow or a patch might replace, read from annotations. It errs towards
 * too many, which costs only time.
 */
final class Interceptions {
  private static final String IMPLEMENTS = "Lorg/robolectric/annotation/Implements;";
  private static final String REFLECTOR = "Lorg/robolectric/util/reflector/ForType;";
  private static final String PATCH = "Ldev/seedwalk/host/boot/Patch;";

  private final Map<String, ClassNode> classes = new HashMap<>();
  private final Map<String, Set<String>> methodsByClass = new HashMap<>();

  Interceptions(List<Path> jars) throws IOException {
    for (Path path : jars) {
      try (ZipFile jar = new ZipFile(path.toFile())) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().endsWith(".class")) {
            ClassNode node = new ClassNode();
            new ClassReader(jar.getInputStream(entry)).accept(node, ClassReader.SKIP_CODE);
            classes.putIfAbsent(node.name, node);
          }
        }
      }
    }
    classes.values().forEach(this::read);
  }

  /** The names of the methods, or null if nothing concerns the class. */
  Set<String> of(String className) {
    return methodsByClass.get(canonical(className));
  }

  /** Annotations spell nested classes both ways. */
  private static String canonical(String className) {
    return className.replace('/', '.').replace('$', '.');
  }

  private Set<String> entry(String className) {
    return methodsByClass.computeIfAbsent(canonical(className), name -> new HashSet<>());
  }

  private void read(ClassNode node) {
    for (AnnotationNode annotation : annotations(node.visibleAnnotations)) {
      if (annotation.desc.equals(IMPLEMENTS)) {
        values(annotation).forEach(target -> addShadowMethods(node, entry(target)));
      } else if (annotation.desc.equals(REFLECTOR)) {
        values(annotation).forEach(this::entry);
      }
    }
    for (MethodNode method : node.methods) {
      for (AnnotationNode annotation : annotations(method.visibleAnnotations)) {
        if (annotation.desc.equals(PATCH)) {
          Object target = annotation.values.get(annotation.values.indexOf("value") + 1);
          addNames(method, entry((String) target));
        }
      }
    }
  }

  private void addShadowMethods(ClassNode shadow, Set<String> names) {
    for (ClassNode node = shadow; node != null; node = classes.get(node.superName)) {
      node.methods.forEach(method -> addNames(method, names));
    }
  }

  /** A replacement has its target's name, or gives that in an annotation. */
  private static void addNames(MethodNode method, Set<String> names) {
    names.add(method.name);
    annotations(method.visibleAnnotations).forEach(each -> values(each).forEach(names::add));
  }

  private static List<AnnotationNode> annotations(List<AnnotationNode> list) {
    return list == null ? List.of() : list;
  }

  /** The strings and classes that an annotation holds, which alternate with its keys. */
  private static Stream<String> values(AnnotationNode annotation) {
    Stream.Builder<String> found = Stream.builder();
    for (int i = 1; annotation.values != null && i < annotation.values.size(); i += 2) {
      Object value = annotation.values.get(i);
      if (value instanceof Type type) {
        found.add(type.getClassName());
      } else if (value instanceof String text) {
        found.add(text);
      }
    }
    return found.build();
  }
}
