package dev.seedwalk.host.system.services;

import android.content.ClipData;
import android.content.ClipDescription;
import android.content.IOnPrimaryClipChangedListener;
import android.text.TextUtils;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.system.Server;
import java.util.ArrayList;
import java.util.List;

/** The clipboard, which outlives the app's process. */
public final class Clipboard {
  private static final List<IOnPrimaryClipChangedListener> LISTENERS = new ArrayList<>();

  public static void reset() {
    LISTENERS.clear();
  }

  public void setPrimaryClip(ClipData clip) {
    Server.records().clip = Binders.copy(clip, ClipData.CREATOR);
    LISTENERS.forEach(listener -> Server.tell(app -> listener.dispatchPrimaryClipChanged()));
  }

  public void clearPrimaryClip() {
    setPrimaryClip(null);
  }

  public ClipData getPrimaryClip() {
    return Binders.copy(Server.records().clip, ClipData.CREATOR);
  }

  public ClipDescription getPrimaryClipDescription() {
    return hasPrimaryClip() ? getPrimaryClip().getDescription() : null;
  }

  public boolean hasPrimaryClip() {
    return Server.records().clip != null;
  }

  public boolean hasClipboardText() {
    return hasPrimaryClip() && !TextUtils.isEmpty(Server.records().clip.getItemAt(0).getText());
  }

  public void addPrimaryClipChangedListener(IOnPrimaryClipChangedListener listener) {
    LISTENERS.add(listener);
  }

  public void removePrimaryClipChangedListener(IOnPrimaryClipChangedListener listener) {
    LISTENERS.remove(listener);
  }
}
