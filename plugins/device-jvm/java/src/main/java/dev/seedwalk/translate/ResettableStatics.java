package dev.seedwalk.translate;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Takes class initialisation over from the JVM, so that a restart can give the app fresh statics
 * and keep its loaded and compiled code.
 *
 * <p>A class with static state gets {@code $clinit}, its former initialiser, and {@code $reset}.
 * Wherever the JVM would initialise it, the code first calls {@code Statics.ensure} with its id.
 */
final class ResettableStatics {
  private static final String STATICS = "dev/seedwalk/host/loader/Statics";
  private static final int HIDDEN =
      Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
  static final int NONE = -1;

  private final Program program;
  private final boolean[] stateful;

  ResettableStatics(Program program) {
    this.program = program;
    stateful = new boolean[program.classes.size()];
    program.classes.forEach(type -> stateful[type.id()] = hasState(type));
  }

  private static boolean hasState(Program.Type type) {
    int flags = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
    return !type.isResourceTable()
        && (type.methods().stream().anyMatch(method -> method.method.getName().equals("<clinit>"))
            || type.fields().stream()
                .anyMatch(field -> (field.access & flags) == Opcodes.ACC_STATIC));
  }

  /** The id of the nearest class with state among the named one and its superclasses. */
  int guardOf(String name) {
    for (Program.Type type : program.lineage(name)) {
      if (stateful[type.id()]) {
        return type.id();
      }
    }
    return NONE;
  }

  void apply(Program.Type type, ClassNode node) {
    int own = guardOf(node.name);
    for (MethodNode method : node.methods) {
      if (method.instructions.size() > 0) {
        boolean entry = (method.access & Opcodes.ACC_STATIC) != 0 || method.name.equals("<init>");
        guardUses(method, entry ? own : NONE);
        if (entry && own != NONE && !method.name.equals("<clinit>")) {
          method.instructions.insert(Code.callWith(own, STATICS, "ensure"));
        }
      }
    }
    if (stateful[type.id()]) {
      node.methods.add(resetMethod(node));
      renameInitializer(node);
    }
  }

  private void guardUses(MethodNode method, int alreadyGuarded) {
    Set<LabelNode> joins = joins(method);
    Set<Integer> guardedSinceJoin = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LabelNode label && joins.contains(label)) {
        guardedSinceJoin.clear();
      }
      int guard = guardFor(instruction);
      if (guard != NONE && guard != alreadyGuarded && guardedSinceJoin.add(guard)) {
        method.instructions.insertBefore(instruction, Code.callWith(guard, STATICS, "ensure"));
      }
    }
  }

  private int guardFor(AbstractInsnNode instruction) {
    switch (instruction.getOpcode()) {
      case Opcodes.NEW:
        return guardOf(((TypeInsnNode) instruction).desc);
      case Opcodes.GETSTATIC:
      case Opcodes.PUTSTATIC:
        FieldInsnNode field = (FieldInsnNode) instruction;
        if (isResourceId(field)) {
          return NONE;
        }
        Program.Type declarer = program.declarerOfField(field.owner, field.name, field.desc);
        return declarer == null ? NONE : guardOf(declarer.name());
      default:
        return NONE;
    }
  }

  /** Spares the search through thousands of fields for the commonest access. */
  private boolean isResourceId(FieldInsnNode field) {
    Program.Type owner = program.find(field.owner);
    return owner != null && field.owner.contains("/R$") && !stateful[owner.id()];
  }

  /** The places that control can reach other than from the instruction before. */
  private static Set<LabelNode> joins(MethodNode method) {
    Set<LabelNode> labels = new HashSet<>();
    method.tryCatchBlocks.forEach(block -> labels.add(block.handler));
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof JumpInsnNode jump) {
        labels.add(jump.label);
      } else if (instruction instanceof TableSwitchInsnNode table) {
        labels.add(table.dflt);
        labels.addAll(table.labels);
      } else if (instruction instanceof LookupSwitchInsnNode lookup) {
        labels.add(lookup.dflt);
        labels.addAll(lookup.labels);
      }
    }
    return labels;
  }

  private void renameInitializer(ClassNode node) {
    MethodNode initializer =
        node.methods.stream().filter(m -> m.name.equals("<clinit>")).findAny().orElse(null);
    if (initializer == null) {
      initializer = new MethodNode(HIDDEN, "", "()V", null, null);
      initializer.instructions.add(new InsnNode(Opcodes.RETURN));
      node.methods.add(initializer);
    }
    initializer.name = "$clinit";
    initializer.access = HIDDEN;
    int parent = guardOf(node.superName);
    if (parent != NONE) {
      initializer.instructions.insert(Code.callWith(parent, STATICS, "ensure"));
    }
  }

  /** Also makes the fields that it sets non-final, or the JIT compiler would fold them. */
  private static MethodNode resetMethod(ClassNode node) {
    Set<String> written = new HashSet<>();
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof FieldInsnNode field && field.getOpcode() == Opcodes.PUTSTATIC) {
          written.add(field.name);
        }
      }
    }
    MethodNode reset = new MethodNode(HIDDEN, "$reset", "()V", null, null);
    for (FieldNode field : node.fields) {
      boolean constant = (field.access & Opcodes.ACC_FINAL) != 0 && !written.contains(field.name);
      if ((field.access & Opcodes.ACC_STATIC) != 0 && !constant) {
        field.access &= ~Opcodes.ACC_FINAL;
        reset.instructions.add(initialValue(field));
        reset.instructions.add(
            new FieldInsnNode(Opcodes.PUTSTATIC, node.name, field.name, field.desc));
      }
    }
    reset.instructions.add(new InsnNode(Opcodes.RETURN));
    return reset;
  }

  private static AbstractInsnNode initialValue(FieldNode field) {
    if (field.value != null) {
      return new LdcInsnNode(field.value);
    }
    return new InsnNode(
        switch (field.desc.charAt(0)) {
          case 'L', '[' -> Opcodes.ACONST_NULL;
          case 'J' -> Opcodes.LCONST_0;
          case 'F' -> Opcodes.FCONST_0;
          case 'D' -> Opcodes.DCONST_0;
          default -> Opcodes.ICONST_0;
        });
  }
}
