package dev.seedwalk.host.process;

import dev.seedwalk.host.loader.AppCode;
import java.util.ArrayList;
import java.util.List;

/** Makes the JVM's stack traces read like a phone's, and says whose each frame is. */
public final class Frames {
  /** In the order of {@code Owner} in the SDK. */
  public enum Owner {
    PLATFORM,
    LIBRARY,
    APP
  }

  private static final String RENAMED = "$$robo$$";

  private static AppCode code;

  private Frames() {}

  public static void install(AppCode appCode) {
    code = appCode;
  }

  public static Owner owner(StackTraceElement frame) {
    String name = frame.getClassName();
    return !code.defines(name) ? Owner.PLATFORM : code.isOwn(name) ? Owner.APP : Owner.LIBRARY;
  }

  /** Whether the class is the app's own, and not a library's or the platform's. */
  public static boolean isOwn(Class<?> type) {
    return code.isOwn(type.getName());
  }

  public static AppCode code() {
    return code;
  }

  /** Whether the frame is Robolectric's or the host's, and so would not be there on a phone. */
  public static boolean isHost(StackTraceElement frame) {
    String name = frame.getClassName();
    return (name.startsWith("org.robolectric.") || name.startsWith("dev.seedwalk."))
        && !code.defines(name);
  }

  /** Drops the host's frames and the stubs of instrumented methods, and restores their names. */
  public static List<StackTraceElement> clean(StackTraceElement[] stack) {
    List<StackTraceElement> cleaned = new ArrayList<>(stack.length);
    StackTraceElement body = null;
    for (StackTraceElement frame : stack) {
      String method = frame.getMethodName();
      if (isHost(frame) || frame.getClassName().startsWith("jdk.internal.reflect.")) {
        continue;
      }
      boolean isStub =
          body != null
              && body.getMethodName().equals(method)
              && body.getClassName().equals(frame.getClassName());
      body = null;
      if (method.startsWith(RENAMED)) {
        String name = method.substring(method.indexOf('$', RENAMED.length()) + 1);
        name = name.equals("__constructor__") ? "<init>" : name;
        body =
            new StackTraceElement(
                frame.getClassName(), name, frame.getFileName(), frame.getLineNumber());
        cleaned.add(body);
      } else if (!isStub) {
        cleaned.add(frame);
      }
    }
    return cleaned;
  }

  /** The innermost frame of the app's package, or null. */
  static StackTraceElement firstInApp(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (code.defines(frame.getClassName())) {
        return frame;
      }
    }
    return null;
  }
}
