package dev.seedwalk.translate;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Undoes Robolectric's instrumentation of a class wherever no shadow can need it.
 *
 * <p>Robolectric moves every method's body aside, and leaves a stub that finds a shadow or the body
 * through invokedynamic. Linking those stubs is most of the framework's start-up time.
 */
final class Relinker {
  private static final String BOOTSTRAP = "org/robolectric/internal/bytecode/InvokeDynamicSupport";
  static final String SHADOWED = "org/robolectric/internal/bytecode/ShadowedObject";
  private static final String INITIALIZER = "__staticInitializer__";
  private static final Set<String> SHADOW_PLUMBING = Set.of("$$robo$init", "$$robo$getData");

  private final ClassNode node;
  private final Set<String> intercepted;
  private final Map<String, MethodNode> methods = new HashMap<>();

  private Relinker(ClassNode node, Set<String> intercepted) {
    this.node = node;
    this.intercepted = intercepted;
    node.methods.forEach(method -> methods.put(method.name + method.desc, method));
  }

  /**
   * @param intercepted the methods that must keep their stubs, or null if nothing shadows the class
   */
  static void relink(ClassNode node, Set<String> intercepted) {
    if (node.interfaces.contains(SHADOWED)) {
      new Relinker(node, intercepted).relink();
    }
  }

  private void relink() {
    node.methods.forEach(Relinker::linkIntrinsics);
    for (MethodNode method : node.methods.toArray(new MethodNode[0])) {
      if (method.name.equals("<clinit>")) {
        linkInitializer(method);
      } else if (!method.name.startsWith("$$robo$")) {
        linkStub(method);
      }
    }
    if (intercepted == null) {
      // Instances of a shadowed superclass keep their shadow through that class's plumbing.
      node.interfaces.remove(SHADOWED);
      node.fields.removeIf(field -> field.name.equals("__robo_data__"));
      node.methods.removeIf(method -> SHADOW_PLUMBING.contains(method.name));
    }
  }

  private boolean isIntercepted(String method) {
    return intercepted != null && intercepted.contains(method);
  }

  private void linkInitializer(MethodNode method) {
    if (!isIntercepted(INITIALIZER) && methods.containsKey(INITIALIZER + "()V")) {
      method.instructions =
          Code.of(Code.call(node.name, INITIALIZER, "()V"), new InsnNode(Opcodes.RETURN));
    }
  }

  private void linkStub(MethodNode stub) {
    for (AbstractInsnNode instruction : stub.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call
          && call.name.equals("$$robo$init")
          && intercepted == null) {
        stub.instructions.set(call, new InsnNode(Opcodes.POP));
      } else if (instruction instanceof InvokeDynamicInsnNode site
          && site.bsm.getOwner().equals(BOOTSTRAP)
          && site.bsmArgs.length == 2
          && site.bsmArgs[0] instanceof Handle original
          && !isIntercepted(site.name)
          // Only the class's shadow knows whether a native method has native code behind it.
          && (intercepted == null || site.bsmArgs[1].equals(0))) {
        MethodNode body = methods.get(original.getName() + original.getDesc());
        if (stub.name.equals("<init>")) {
          stub.instructions.set(
              site, new MethodInsnNode(Opcodes.INVOKESPECIAL, node.name, body.name, body.desc));
        } else {
          takeBody(stub, body);
        }
      }
    }
  }

  private void takeBody(MethodNode stub, MethodNode body) {
    MethodNode source = body;
    if (intercepted == null) {
      node.methods.remove(body);
    } else {
      // A shadow may call any of its class's bodies by name.
      source = new MethodNode(body.access, body.name, body.desc, null, null);
      body.accept(source);
    }
    stub.instructions = source.instructions;
    stub.tryCatchBlocks = source.tryCatchBlocks;
    stub.localVariables = source.localVariables;
    stub.maxLocals = source.maxLocals;
    stub.maxStack = source.maxStack;
    stub.access |= source.access & Opcodes.ACC_SYNCHRONIZED;
  }

  /** The commonest of the calls into the JDK that Robolectric intercepts. */
  private static void linkIntrinsics(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof InvokeDynamicInsnNode site
          && site.bsm.getName().equals("bootstrapIntrinsic")) {
        if (site.name.equals("arraycopy")) {
          String anyArrays = "(Ljava/lang/Object;ILjava/lang/Object;II)V";
          method.instructions.set(site, Code.call("java/lang/System", site.name, anyArrays));
        } else if (site.name.equals("nanoTime") || site.name.equals("currentTimeMillis")) {
          method.instructions.set(site, Code.call(Redirects.CLOCK, site.name, site.desc));
        }
      }
    }
  }
}
