package dev.seedwalk.host.system.content;

import android.os.Build;
import android.os.StrictMode;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.Server;
import java.util.HashMap;

/** Since Android 7, handing a {@code file:} URI to another app throws, unless the app opts out. */
public final class FileUris {
  private FileUris() {}

  /** Sets the policy that a new process starts with. */
  public static void enforce() {
    StrictMode.VmPolicy.Builder policy = new StrictMode.VmPolicy.Builder();
    if (Server.targetSdk() >= Build.VERSION_CODES.N) {
      policy.detectFileUriExposure().penaltyDeathOnFileUriExposure();
    }
    setVmPolicy(policy.build());
  }

  /**
   * Keeps only this part of a policy. The rest depends on garbage collection, or on Android's
   * libcore.
   */
  @Patch("android.os.StrictMode")
  static void setVmPolicy(StrictMode.VmPolicy policy) {
    int kept =
        Reflect.<Integer>getStatic(StrictMode.class, "DETECT_VM_FILE_URI_EXPOSURE")
            | StrictMode.PENALTY_DEATH_ON_FILE_URI_EXPOSURE;
    int mask = Reflect.<Integer>get(policy, "mask") & kept;
    Reflect.setStatic(
        StrictMode.class,
        "sVmPolicy",
        Reflect.construct(StrictMode.VmPolicy.class, mask, new HashMap<>(), null, null));
  }
}
