package dev.seedwalk.host.loader;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Shows {@link Comparisons} the operands of each call that may compare two texts. */
final class ComparisonProbes {
  private static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;)V";
  private static final String TEXT = "Ljava/lang/(String|CharSequence|Object);";
  private static final Set<String> OF_STRING =
      Set.of(
          "equalsIgnoreCase",
          "contentEquals",
          "startsWith",
          "endsWith",
          "contains",
          "indexOf",
          "compareTo",
          "compareToIgnoreCase");

  /**
   * {@code TextUtils.equals}, {@code Objects.equals}, and Kotlin's {@code areEqual}, {@code
   * startsWith} and the like. These go by their shape, since R8 renames them.
   */
  private static final Pattern STATIC_TEST =
      Pattern.compile("\\(" + TEXT + TEXT + "[ZI]*(Ljava/lang/Object;)?\\)Z");

  private ComparisonProbes() {}

  static void instrument(MethodNode method, List<AbstractInsnNode> original) {
    int spare = method.maxLocals;
    for (AbstractInsnNode instruction : original) {
      if (!(instruction instanceof MethodInsnNode call)) {
        continue;
      }
      String hook = hookFor(call);
      if (hook != null) {
        method.instructions.insertBefore(call, showOperands(call, hook, method, spare));
      } else if (call.name.equals("hashCode") && call.desc.equals("()I") && !isStatic(call)) {
        method.instructions.insertBefore(call, showCases(cases(original)));
      }
    }
  }

  /** The method of {@link Comparisons} that wants the call's first two operands, or null. */
  private static String hookFor(MethodInsnNode call) {
    if (isStatic(call)) {
      if (call.owner.equals("java/util/regex/Pattern") && call.name.equals("matches")) {
        return "patternAndText";
      }
      return STATIC_TEST.matcher(call.desc).matches() ? "texts" : null;
    }
    if (call.owner.equals("java/lang/String") && call.desc.startsWith("(L")) {
      if (call.name.equals("matches")) {
        return "textAndPattern";
      } else if (OF_STRING.contains(call.name)) {
        return "texts";
      }
    }
    if (call.name.equals("equals") && call.desc.equals("(Ljava/lang/Object;)Z")) {
      return "texts";
    }
    // The second is how Kotlin's Regex.matches looks.
    return call.desc.equals("(Ljava/lang/CharSequence;)Ljava/util/regex/Matcher;")
            || call.desc.equals("(Ljava/lang/CharSequence;)Z")
        ? "patternAndText"
        : null;
  }

  /** Further operands wait in new local variables from {@code spare} on. */
  private static InsnList showOperands(
      MethodInsnNode call, String hook, MethodNode method, int spare) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    InsnList code = new InsnList();
    code.add(new InsnNode(Opcodes.DUP2));
    code.add(Probes.call(Comparisons.class, hook, TWO_OBJECTS));
    for (int i = isStatic(call) ? 2 : 1; i < arguments.length; i++) {
      code.insert(new VarInsnNode(arguments[i].getOpcode(Opcodes.ISTORE), spare + i));
      code.add(new VarInsnNode(arguments[i].getOpcode(Opcodes.ILOAD), spare + i));
      method.maxLocals = Math.max(method.maxLocals, spare + i + 1);
    }
    return code;
  }

  private static InsnList showCases(List<String> cases) {
    InsnList code = new InsnList();
    if (!cases.isEmpty()) {
      code.add(new InsnNode(Opcodes.DUP));
      code.add(Probes.push(Comparisons.addSwitch(cases)));
      code.add(Probes.call(Comparisons.class, "switched", "(Ljava/lang/Object;I)V"));
    }
    return code;
  }

  /** A switch on a text goes by hash codes, so its cases are the texts whose codes are at hand. */
  private static List<String> cases(List<AbstractInsnNode> code) {
    Set<Object> numbers = new HashSet<>();
    List<String> texts = new ArrayList<>();
    for (AbstractInsnNode instruction : code) {
      Object constant = Probes.constant(instruction);
      if (instruction instanceof LookupSwitchInsnNode lookup) {
        numbers.addAll(lookup.keys);
      } else if (instruction instanceof TableSwitchInsnNode table) {
        for (int i = 0; i < table.labels.size(); i++) {
          numbers.add(table.min + i);
        }
      } else if (constant instanceof String text) {
        texts.add(text);
      } else if (constant instanceof Integer) {
        numbers.add(constant);
      }
    }
    texts.removeIf(text -> !numbers.contains(text.hashCode()));
    return texts;
  }

  private static boolean isStatic(MethodInsnNode call) {
    return call.getOpcode() == Opcodes.INVOKESTATIC;
  }
}
