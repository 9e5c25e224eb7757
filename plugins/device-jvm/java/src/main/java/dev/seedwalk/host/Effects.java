package dev.seedwalk.host;

import android.content.Intent;
import dev.seedwalk.host.doors.Doors;
import dev.seedwalk.host.loader.Comparisons;
import dev.seedwalk.host.process.AppProcess;
import java.util.ArrayList;
import java.util.List;

/** What happened during one step: the counterpart of {@code Effects} in the SDK. */
public final class Effects {
  /** An entry of the app's log. */
  public record LogLine(int priority, String tag, String message) {}

  public final List<LogLine> logs = new ArrayList<>();
  public final List<String> toasts = new ArrayList<>();
  public final List<Intent> intents = new ArrayList<>();
  public final List<String> activities = new ArrayList<>();
  public boolean unsettled;
  public String refused;
  public Long entry;
  public AppProcess.Death crash;
  public StackTraceElement[] hang;

  /** Why the crash or the hang is the device's doing, or null. */
  public String hostLimit;

  public int[] methods = {};
  public int[] branches = {};
  public Comparisons.Seen comparisons;
  public Doors.Opened opened = Doors.Opened.NONE;

  /** The real time that the step took, without looking at the screen. */
  public long appNanos;
}
