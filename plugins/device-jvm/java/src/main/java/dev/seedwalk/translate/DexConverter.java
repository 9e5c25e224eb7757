package dev.seedwalk.translate;

import com.googlecode.d2j.Method;
import com.googlecode.d2j.dex.Dex2Asm;
import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.d2j.node.insn.DexStmtNode;
import com.googlecode.d2j.node.insn.MethodStmtNode;
import com.googlecode.d2j.reader.Op;
import com.googlecode.dex2jar.ir.IrMethod;
import java.util.ListIterator;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * dex2jar, adjusted where Android's runtime accepts more than javac writes. The output is for a JVM
 * that does not verify.
 */
final class DexConverter extends Dex2Asm {
  private final Program program;
  private final Map<String, Clz> nesting;

  DexConverter(Program program) {
    this.program = program;
    DexFileNode all = new DexFileNode();
    program.classes.forEach(type -> all.clzs.add(type.outline()));
    nesting = collectClzInfo(all);
  }

  ClassNode convert(Program.Type type) {
    DexClassNode source = type.read();
    ClassNode node = new ClassNode();
    convertClass(source, name -> node, nesting);
    node.sourceFile = source.source;
    // dex2jar drops this flag, by which serialisers skip fields such as the outer instance.
    node.access |= source.access & Opcodes.ACC_SYNTHETIC;
    for (int i = 0; i < node.fields.size(); i++) {
      node.fields.get(i).access |= source.fields.get(i).access & Opcodes.ACC_SYNTHETIC;
    }
    node.methods.forEach(this::linkCalls);
    return node;
  }

  @Override
  public void convertCode(DexMethodNode source, MethodVisitor target, ClzCtx context) {
    try {
      nameSuperclassInSuperCalls(source);
      super.convertCode(source, target, context);
      if (source.codeNode.debugNode == null) {
        AddressLines.add(source.codeNode, (MethodNode) target);
      }
    } catch (RuntimeException | StackOverflowError e) {
      makeUntranslatable((MethodNode) target, source.method.getOwner(), e);
    }
  }

  /** Replaces a body, so that one bad method costs the app only the calls to it. */
  static void makeUntranslatable(MethodNode method, String owner, Throwable cause) {
    String what = owner + "." + method.name + method.desc;
    System.err.println("could not translate " + what + ": " + cause);
    method.tryCatchBlocks.clear();
    method.localVariables = null;
    method.instructions =
        Code.of(
            new LdcInsnNode(what),
            Code.call(
                "dev/seedwalk/host/loader/AppHooks",
                "untranslatable",
                "(Ljava/lang/String;)Ljava/lang/Error;"),
            new InsnNode(Opcodes.ATHROW));
  }

  /** A super call may name the calling class itself, which the JVM would take for recursion. */
  private void nameSuperclassInSuperCalls(DexMethodNode source) {
    String self = source.method.getOwner();
    for (ListIterator<DexStmtNode> it = source.codeNode.stmts.listIterator(); it.hasNext(); ) {
      if (it.next() instanceof MethodStmtNode call
          && (call.op == Op.INVOKE_SUPER || call.op == Op.INVOKE_SUPER_RANGE)
          && call.method.getOwner().equals(self)) {
        String parent = program.find(Program.internal(self)).outline().superClass;
        Method method = new Method(parent, call.method.getName(), call.method.getProto());
        it.set(new MethodStmtNode(call.op, call.args, method));
      }
    }
  }

  /**
   * The library's passes, less those that fuse an allocation with its constructor call. R8 inlines
   * constructors, so the call may be to a superclass's, and fusing would create that class instead.
   */
  @Override
  public void optimize(IrMethod method) {
    T_CLEAN_LABEL.transform(method);
    simplify(method);
    T_ZERO.transform(method);
    if (T_NPE.transformReportChanged(method)) {
      simplify(method);
    }
    T_FILL_ARRAY.transform(method);
    T_AGG.transform(method);
    T_MULTI_ARRAY.transform(method);
    T_VOID_INVOKE.transform(method);
    simplify(method);
    T_TYPE.transform(method);
    T_UNSSA.transform(method);
    T_IR_2_J_REG_ASSIGN.transform(method);
    T_TRIM_EX.transform(method);
  }

  private static void simplify(IrMethod method) {
    T_DEAD_CODE.transform(method);
    T_REMOVE_LOCAL.transform(method);
    T_REMOVE_CONST.transform(method);
  }

  /** Supplies what the JVM wants a call to say, and DEX leaves to the runtime. */
  private void linkCalls(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        if (call.name.equals("<init>")) {
          // R8 removes constructors that only pass their arguments on.
          call.owner = program.declarerOfMethod(call.owner, call.name, call.desc);
        } else if (call.getOpcode() == Opcodes.INVOKESTATIC
            || call.getOpcode() == Opcodes.INVOKESPECIAL) {
          call.itf = program.isInterface(call.owner);
        }
      }
    }
  }
}
