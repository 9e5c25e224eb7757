package dev.seedwalk.host.time;

import android.view.DisplayEventReceiver;
import android.view.DisplayEventReceiver.VsyncEventData;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.jdk.DeviceClock;
import java.util.ArrayList;
import java.util.List;

/** The display's refresh signal, which comes only when the {@link Settler} sends it. */
public final class Vsync {
  private static final String RECEIVER = "android.view.DisplayEventReceiver";
  private static final long FRAME_NANOS = 16_666_667;
  private static final List<DisplayEventReceiver> WAITING = new ArrayList<>();

  private Vsync() {}

  /** Forgets the choreographers of a process that has ended. */
  public static synchronized void reset() {
    WAITING.clear();
  }

  static synchronized boolean isRequested() {
    return !WAITING.isEmpty();
  }

  static synchronized void send() {
    for (DisplayEventReceiver receiver : WAITING) {
      receiver.onVsync(DeviceClock.uptimeNanos(), 0, 0, frameData());
    }
    WAITING.clear();
  }

  @Patch(RECEIVER)
  static synchronized void scheduleVsync(DisplayEventReceiver self) {
    if (!WAITING.contains(self)) {
      WAITING.add(self);
    }
  }

  @Patch(value = RECEIVER, method = "getLatestVsyncEventData")
  static VsyncEventData frameData() {
    VsyncEventData data = Reflect.construct(VsyncEventData.class);
    data.frameInterval = FRAME_NANOS;
    data.frameTimelinesLength = 1;
    long shown = DeviceClock.uptimeNanos() + FRAME_NANOS;
    Reflect.set(data.frameTimelines[0], "deadline", shown);
    Reflect.set(data.frameTimelines[0], "expectedPresentationTime", shown);
    return data;
  }
}
