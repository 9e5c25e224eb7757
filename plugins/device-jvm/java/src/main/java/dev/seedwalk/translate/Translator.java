package dev.seedwalk.translate;

import com.googlecode.d2j.node.DexMethodNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the APKs in a folder into what the device loads. It adds to that folder:
 *
 * <ul>
 *   <li>{@code classes.jar}: the translated classes, with probes and redirected calls;
 *   <li>{@code classes.txt}: a line for each class, by id: 1 if it is the app's own or else 0, the
 *       id of the class whose initialiser it depends on or -1, and its name;
 *   <li>{@code methods.txt}: a line for each probe, by id, with its method's name.
 * </ul>
 */
public final class Translator {
  private static final String COVERAGE = "dev/seedwalk/host/loader/Coverage";
  private static final Set<String> THREADS =
      Set.of(
          Redirects.THREAD,
          "android/os/HandlerThread",
          "java/util/concurrent/ForkJoinWorkerThread");

  private final Program program;
  private final DexConverter converter;
  private final ResettableStatics statics;
  private final Redirects redirects = Redirects.forApps();
  private final Set<String> own;
  private final List<String> probeNames = new ArrayList<>();
  private final Map<String, Integer> probes = new HashMap<>();

  private Translator(Program program, Set<String> own) {
    this.program = program;
    converter = new DexConverter(program);
    statics = new ResettableStatics(program);
    this.own = own;
    program.classes.stream().filter(this::isOwn).forEach(this::numberProbes);
  }

  /** The argument is the folder, in which {@code own.txt} names the app's own classes. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    List<Path> apks;
    try (Stream<Path> files = Files.list(folder)) {
      apks = files.filter(file -> file.toString().endsWith(".apk")).sorted().toList();
    }
    Set<String> own = new HashSet<>(Files.readAllLines(folder.resolve("own.txt")));
    new Translator(new Program(apks), own).write(folder);
  }

  private void write(Path folder) throws IOException {
    try (StoredJar jar = new StoredJar(folder.resolve("classes.jar"))) {
      program.classes.parallelStream().forEach(type -> add(type, jar));
    }
    Files.write(folder.resolve("methods.txt"), probeNames);
    Files.write(folder.resolve("classes.txt"), program.classes.stream().map(this::row).toList());
  }

  /** A class that cannot be translated is left out, and costs the app only its uses. */
  private void add(Program.Type type, StoredJar jar) {
    byte[] bytes;
    try {
      bytes = translate(type);
    } catch (RuntimeException e) {
      System.err.println("could not translate " + type.name() + ": " + e);
      return;
    }
    jar.add(type.name() + ".class", bytes);
  }

  private boolean isOwn(Program.Type type) {
    return own.contains(printable(type.name()));
  }

  private String row(Program.Type type) {
    String name = type.name();
    return (isOwn(type) ? "1 " : "0 ") + statics.guardOf(name) + " " + printable(name);
  }

  private static String printable(String name) {
    return name.replace('/', '.').replace('\n', '?').replace('\r', '?');
  }

  private void numberProbes(Program.Type type) {
    for (DexMethodNode method : type.methods()) {
      boolean hasCode = (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0;
      if (hasCode && !isFinalizer(method.method.getName(), method.method.getDesc())) {
        String name = type.name() + "." + method.method.getName();
        String descriptor = method.method.getDesc();
        probes.put(name + descriptor, probeNames.size());
        List<String> parameters =
            Stream.of(Type.getArgumentTypes(descriptor)).map(Type::getClassName).toList();
        probeNames.add(printable(name + "(" + String.join(",", parameters) + ")"));
      }
    }
  }

  private byte[] translate(Program.Type type) {
    ClassNode node = converter.convert(type);
    boolean isThread = THREADS.contains(String.valueOf(program.platformBase(node.name)));
    for (MethodNode method : node.methods) {
      dropFinalizer(method);
      redirects.apply(method, this::declarerOf);
      installProvidersOnDemand(method);
      Integer probe = probes.get(node.name + "." + method.name + method.desc);
      if (probe != null) {
        method.instructions.insert(Code.callWith(probe, COVERAGE, "hit"));
      }
    }
    statics.apply(type, node);
    if (isThread) {
      node.methods.forEach(Redirects::enterThread);
    }
    while (true) {
      try {
        return Code.framelessBytes(node);
      } catch (MethodTooLargeException e) {
        node.methods.stream()
            .filter(m -> m.name.equals(e.getMethodName()) && m.desc.equals(e.getDescriptor()))
            .forEach(method -> DexConverter.makeUntranslatable(method, node.name, e));
      }
    }
  }

  private static void installProvidersOnDemand(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call
          && call.getOpcode() == Opcodes.INVOKESTATIC
          && needsProviders(call)) {
        method.instructions.insertBefore(
            call, Code.call("dev/seedwalk/host/loader/Crypto", "install", "()V"));
      }
    }
  }

  /** Digests, certificates and TLS are common at start-up, and the JDK's own will do for them. */
  private static boolean needsProviders(MethodInsnNode call) {
    if (!call.name.equals("getInstance")) {
      return call.owner.equals("java/security/Security") && call.name.contains("Provider");
    }
    boolean namesProvider = call.desc.startsWith("(Ljava/lang/String;Ljava/lang/String;)");
    return call.owner.startsWith("javax/crypto/")
        || call.owner.startsWith("java/security/Key")
        || call.owner.equals("java/security/Signature")
        || call.owner.startsWith("java") && namesProvider;
  }

  /** A virtual call may reach an override in the app, so only static calls are followed up. */
  private String declarerOf(MethodInsnNode call) {
    return call.getOpcode() == Opcodes.INVOKESTATIC
        ? program.declarerOfMethod(call.owner, call.name, call.desc)
        : call.owner;
  }

  private static boolean isFinalizer(String name, String descriptor) {
    return name.equals("finalize") && descriptor.equals("()V");
  }

  /** A finalizer would run at the collector's whim, even for objects of an earlier process. */
  private static void dropFinalizer(MethodNode method) {
    if (isFinalizer(method.name, method.desc) && method.instructions.size() > 0) {
      method.tryCatchBlocks.clear();
      method.instructions = Code.of(new InsnNode(Opcodes.RETURN));
    }
  }
}
