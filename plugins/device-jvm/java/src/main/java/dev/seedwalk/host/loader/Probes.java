package dev.seedwalk.host.loader;

import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The probes that only some runs want. They are added as the app's own classes load, so that other
 * runs pay nothing and all share one translation.
 */
public record Probes(boolean branches, boolean comparisons) {
  /** The most that a probe puts on the operand stack. */
  private static final int STACK = 2;

  /** The class with its probes, or without them if they do not fit. */
  byte[] addTo(byte[] bytes) {
    if (!branches && !comparisons) {
      return bytes;
    }
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    node.methods.forEach(this::addTo);
    try {
      ClassWriter writer = new ClassWriter(0);
      node.accept(writer);
      return writer.toByteArray();
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      return bytes;
    }
  }

  private void addTo(MethodNode method) {
    // What comes before the method's own probe, and a method without one, is the translator's.
    int probe = indexOfMethodProbe(method);
    if (probe < 0) {
      return;
    }
    List<AbstractInsnNode> code = List.of(method.instructions.toArray());
    List<AbstractInsnNode> original = code.subList(probe + 1, code.size());
    if (comparisons) {
      ComparisonProbes.instrument(method, original);
    }
    if (branches) {
      Branches.instrument(method, methodNumber(method, probe), original);
    }
    method.maxStack += STACK;
  }

  /** Where the method calls {@link Coverage}, or -1. */
  static int indexOfMethodProbe(MethodNode method) {
    String coverage = Type.getInternalName(Coverage.class);
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call && call.owner.equals(coverage)) {
        return method.instructions.indexOf(call);
      }
    }
    return -1;
  }

  static int methodNumber(MethodNode method, int probe) {
    return (Integer) constant(method.instructions.get(probe - 1));
  }

  /** What the instruction pushes, if that is a text or a number of more than a few bits. */
  static Object constant(AbstractInsnNode instruction) {
    if (instruction instanceof IntInsnNode push && push.getOpcode() != Opcodes.NEWARRAY) {
      return push.operand;
    }
    return instruction instanceof LdcInsnNode load ? load.cst : null;
  }

  static AbstractInsnNode push(int value) {
    return value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value);
  }

  static MethodInsnNode call(Class<?> owner, String name, String descriptor) {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor, false);
  }
}
