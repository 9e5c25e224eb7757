package dev.seedwalk.translate;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Short ways to write bytecode. */
final class Code {
  private static final int MAJOR_VERSION_OFFSET = 7;

  private Code() {}

  static InsnList of(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    for (AbstractInsnNode instruction : instructions) {
      list.add(instruction);
    }
    return list;
  }

  static MethodInsnNode call(String owner, String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
  }

  /** A call of a static method that takes one int. */
  static InsnList callWith(int value, String owner, String name) {
    AbstractInsnNode push =
        value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value);
    return of(push, call(owner, name, "(I)V"));
  }

  static VarInsnNode load(int slot) {
    return new VarInsnNode(Opcodes.ALOAD, slot);
  }

  static byte[] bytes(ClassNode node) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return writer.toByteArray();
  }

  /**
   * A class file of Java 8, whose interfaces may have code, for methods without stack map frames.
   * From Java 7 on, ASM takes stack sizes from the frames, so it is told that the class is older.
   */
  static byte[] framelessBytes(ClassNode node) {
    node.version = Opcodes.V1_6;
    byte[] bytes = bytes(node);
    bytes[MAJOR_VERSION_OFFSET] = Opcodes.V1_8;
    return bytes;
  }
}
