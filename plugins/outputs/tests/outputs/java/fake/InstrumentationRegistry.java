package androidx.test.platform.app;

import android.app.Instrumentation;

/** Stands in for the real class, since no instrumentation runs here. */
public final class InstrumentationRegistry {
  public static Instrumentation getInstrumentation() {
    return null;
  }
}
