package dev.seedwalk.host.window;

import android.app.Dialog;
import android.content.ComponentCallbacks;
import android.view.View;
import dev.seedwalk.host.process.Frames;
import dev.seedwalk.host.screen.Fragments;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says what tells one dialog from another. The seed follows the same rules in the app's code. */
final class Origins {
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private static final Pattern TYPE = Pattern.compile("L[^;]+;");

  /** The composer, and two of: what to do on dismissal, the properties and the content. */
  private static final int SHARED_TYPES = 3;

  /** Compose shows a dialog after composing, when the app's code is no longer on the stack. */
  private static final Map<Dialog, String> COMPOSED = new WeakHashMap<>();

  private Origins() {}

  /** Of a dialog that is being shown: a preference, a fragment's class, or a place in the app. */
  static String of(Dialog dialog) {
    String known = COMPOSED.containsKey(dialog) ? COMPOSED.get(dialog) : Fragments.nameOf(dialog);
    return known != null
        ? known
        : WALKER.walk(
            frames ->
                frames
                    .filter(frame -> owner(frame) == Frames.Owner.APP && !isPlumbing(frame))
                    .findFirst()
                    .map(Origins::placeOf)
                    .orElse(""));
  }

  /** Compose gives a dialog its content in the composable that makes it. */
  static void noteContent(Dialog dialog, View content) {
    if (content == null || !Fragments.isComposeDialog(content)) {
      return;
    }
    List<StackFrame> callers =
        WALKER.walk(
            frames ->
                frames
                    .filter(frame -> owner(frame) != Frames.Owner.PLATFORM)
                    .dropWhile(
                        frame -> Set.of("setContentView", "<init>").contains(frame.getMethodName()))
                    .toList());
    COMPOSED.put(
        dialog,
        callers.stream()
            .filter(frame -> canName(frame, callers.get(0)))
            .findFirst()
            .map(Origins::placeOf)
            .orElse(""));
  }

  /** Once R8 has renamed them, the library's dialogs are known by the parameters they pass on. */
  private static boolean canName(StackFrame frame, StackFrame maker) {
    return frame.getMethodName().length() <= 2
        ? typesOf(frame).stream().filter(typesOf(maker)::contains).count() < SHARED_TYPES
        : owner(frame) == Frames.Owner.APP;
  }

  private static Set<String> typesOf(StackFrame frame) {
    return TYPE.matcher(frame.getDescriptor())
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static Frames.Owner owner(StackFrame frame) {
    return Frames.owner(frame.toStackTraceElement());
  }

  private static String placeOf(StackFrame frame) {
    String line = frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "";
    return frame.getClassName() + "." + frame.getMethodName() + line;
  }

  /** A dialog's own {@code show}, or a builder's under whatever name R8 gave it. */
  private static boolean isPlumbing(StackFrame frame) {
    Class<?> owner = frame.getDeclaringClass();
    if (Dialog.class.isAssignableFrom(owner) && frame.getMethodName().equals("show")) {
      return true;
    }
    // Activities and fragments are the classes that take component callbacks.
    return frame.getDescriptor().startsWith("()")
        && !ComponentCallbacks.class.isAssignableFrom(owner)
        && makesDialogs(owner);
  }

  private static boolean makesDialogs(Class<?> type) {
    try {
      return Arrays.stream(type.getDeclaredMethods())
          .anyMatch(
              it ->
                  it.getParameterCount() == 0 && Dialog.class.isAssignableFrom(it.getReturnType()));
    } catch (LinkageError e) {
      // A method names a class that is missing, which no builder's does.
      return false;
    }
  }
}
