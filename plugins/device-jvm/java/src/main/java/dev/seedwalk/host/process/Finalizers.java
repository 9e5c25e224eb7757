package dev.seedwalk.host.process;

import android.database.DataSetObservable;
import dev.seedwalk.host.boot.Patch;
import java.lang.invoke.MethodHandle;

/**
 * Keeps the framework's finalizers from waking a process that has ended. On a phone its objects
 * vanish with it. Here they are finalized later, and a cursor that is closed then would have its
 * list laid out again in the next process, with resources that are already freed.
 */
public final class Finalizers {
  private Finalizers() {}

  @Patch("android.database.DataSetObservable")
  static void notifyInvalidated(MethodHandle real, DataSetObservable self) throws Throwable {
    if (!Thread.currentThread().getClass().getName().startsWith("java.lang.ref.Finalizer")) {
      real.invokeExact(self);
    }
  }
}
