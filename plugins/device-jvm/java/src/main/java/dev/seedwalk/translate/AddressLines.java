package dev.seedwalk.translate;

import com.googlecode.d2j.node.DexCodeNode;
import com.googlecode.d2j.node.insn.DexLabelStmtNode;
import com.googlecode.d2j.node.insn.DexStmtNode;
import com.googlecode.d2j.node.insn.FieldStmtNode;
import com.googlecode.d2j.node.insn.MethodStmtNode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Numbers the lines of a method without debug information as Android does: by the address of each
 * DEX instruction. R8 relies on that, and its mapping file leads from there to the source.
 *
 * <p>Translation keeps the instructions that can throw in order, so the n-th of a kind in the
 * result comes from the n-th of that kind in the DEX code.
 */
final class AddressLines {
  private AddressLines() {}

  static void add(DexCodeNode source, MethodNode target) {
    Map<String, Queue<Integer>> addresses = new HashMap<>();
    int address = 0;
    for (DexStmtNode statement : source.stmts) {
      if (statement instanceof DexLabelStmtNode label) {
        // The reader skips dead code. Only a label's name, such as L002a, tells where it is.
        address = Integer.parseUnsignedInt(label.label.toString().substring(1), 16);
      } else if (statement.op != null && statement.op.format != null) {
        addresses.computeIfAbsent(kindOf(statement), kind -> new ArrayDeque<>()).add(address);
        address += statement.op.format.size;
      }
    }
    addresses.remove(null);
    for (AbstractInsnNode instruction : target.instructions.toArray()) {
      Queue<Integer> ofKind = addresses.get(kindOf(instruction));
      if (ofKind != null && !ofKind.isEmpty()) {
        LabelNode label = new LabelNode();
        target.instructions.insertBefore(
            instruction, Code.of(label, new LineNumberNode(ofKind.remove(), label)));
      }
    }
  }

  private static String kindOf(DexStmtNode statement) {
    if (statement instanceof MethodStmtNode call) {
      return call.method.getName() + call.method.getDesc();
    } else if (statement instanceof FieldStmtNode access) {
      return "." + access.field.getName();
    }
    return switch (statement.op) {
      case THROW -> "throw";
      case CHECK_CAST -> "cast";
      case ARRAY_LENGTH -> "length";
      case AGET, AGET_WIDE, AGET_OBJECT, AGET_BOOLEAN, AGET_BYTE, AGET_CHAR, AGET_SHORT ->
          "element";
      case DIV_INT, DIV_INT_2ADDR, DIV_INT_LIT8, DIV_INT_LIT16, DIV_LONG, DIV_LONG_2ADDR ->
          "divide";
      default -> null;
    };
  }

  private static String kindOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return call.name + call.desc;
    } else if (instruction instanceof FieldInsnNode access) {
      return "." + access.name;
    }
    return switch (opcode) {
      case Opcodes.ATHROW -> "throw";
      case Opcodes.CHECKCAST -> "cast";
      case Opcodes.ARRAYLENGTH -> "length";
      case Opcodes.IDIV, Opcodes.LDIV -> "divide";
      default -> opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD ? "element" : null;
    };
  }
}
