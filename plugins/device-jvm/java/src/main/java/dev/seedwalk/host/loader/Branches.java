package dev.seedwalk.host.loader;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Which ways out of the conditions and switches of the app's own code have been taken. */
public final class Branches {
  /** A branch's number is its method's, followed by this many bits for its place in the method. */
  private static final int PLACE_BITS = 12;

  /** By slot. Slots are given out as classes load, so only the numbers are the same in each JVM. */
  private static int[] numbers = new int[1 << 10];

  private static boolean[] seen = new boolean[numbers.length];
  private static int slots;
  private static final List<Integer> FRESH = new ArrayList<>();

  private final InsnList code;
  private final int method;
  private int place;

  private Branches(InsnList code, int method) {
    this.code = code;
    this.method = method;
  }

  /** Called on each branch; short enough to be inlined. */
  public static void hit(int slot) {
    if (!seen[slot]) {
      first(slot);
    }
  }

  private static synchronized void first(int slot) {
    seen[slot] = true;
    FRESH.add(numbers[slot]);
  }

  static synchronized int[] drain() {
    int[] fresh = FRESH.stream().mapToInt(Integer::intValue).toArray();
    FRESH.clear();
    return fresh;
  }

  private static synchronized int newSlot(int number) {
    if (slots == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * slots);
      seen = Arrays.copyOf(seen, 2 * slots);
    }
    numbers[slots] = number;
    return slots++;
  }

  /** Adds the probes to the method that has this number in {@link Coverage}. */
  static void instrument(MethodNode method, int number, List<AbstractInsnNode> original) {
    Branches branches = new Branches(method.instructions, number);
    for (AbstractInsnNode instruction : original) {
      if (instruction instanceof JumpInsnNode jump && jump.getOpcode() != Opcodes.GOTO) {
        branches.split(jump);
      } else if (instruction instanceof TableSwitchInsnNode table) {
        table.dflt = branches.divert(table, table.labels, table.dflt);
      } else if (instruction instanceof LookupSwitchInsnNode lookup) {
        lookup.dflt = branches.divert(lookup, lookup.labels, lookup.dflt);
      }
    }
  }

  /** Both probes stay beside the jump, and so inside the same {@code try} blocks. */
  private void split(JumpInsnNode jump) {
    LabelNode onward = new LabelNode();
    InsnList added = probe();
    added.add(new JumpInsnNode(Opcodes.GOTO, onward));
    jump.label = detour(jump.label, added);
    added.add(onward);
    code.insert(jump, added);
  }

  /** Sends each of a switch's cases past a probe. Returns the new default. */
  private LabelNode divert(AbstractInsnNode at, List<LabelNode> cases, LabelNode otherwise) {
    InsnList added = new InsnList();
    Map<LabelNode, LabelNode> detours = new HashMap<>();
    detours.put(otherwise, detour(otherwise, added));
    cases.replaceAll(target -> detours.computeIfAbsent(target, key -> detour(key, added)));
    code.insert(at, added);
    return detours.get(otherwise);
  }

  private LabelNode detour(LabelNode target, InsnList into) {
    LabelNode start = new LabelNode();
    into.add(start);
    into.add(probe());
    into.add(new JumpInsnNode(Opcodes.GOTO, target));
    return start;
  }

  private InsnList probe() {
    InsnList probe = new InsnList();
    if (place < 1 << PLACE_BITS) {
      probe.add(Probes.push(newSlot(method << PLACE_BITS | place++)));
      probe.add(Probes.call(Branches.class, "hit", "(I)V"));
    }
    return probe;
  }
}
