package dev.seedwalk.host.window;

import android.content.Context;
import android.graphics.Rect;
import android.os.IBinder;
import android.util.MergedConfiguration;
import android.view.IWindow;
import android.view.IWindowManager;
import android.view.IWindowSession;
import android.view.InsetsState;
import android.view.WindowManager.LayoutParams;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import android.window.WindowContextInfo;
import dev.seedwalk.host.boot.Binders;

/** Answers {@code IWindowManager} and {@code IWindowSession}. */
final class WindowService {
  private final Windows windows;
  private final Display display;

  private WindowService(Windows windows, Display display) {
    this.windows = windows;
    this.display = display;
  }

  static void publish(Windows windows, Display display) {
    Binders.publish(
        Context.WINDOW_SERVICE, IWindowManager.class, new WindowService(windows, display));
  }

  public IWindowSession openSession() {
    return Binders.proxy(IWindowSession.class, this);
  }

  public boolean isInTouchMode() {
    return true;
  }

  public boolean hasNavigationBar() {
    return true;
  }

  public boolean getWindowInsets(int displayId, IBinder token, InsetsState out) {
    out.set(windows.insets());
    return false;
  }

  public WindowContextInfo attachWindowContextToDisplayArea() {
    return new WindowContextInfo(display.configuration(), android.view.Display.DEFAULT_DISPLAY);
  }

  public int addToDisplayAsUser(Object[] call) {
    ((InsetsState) call[7]).set(windows.insets());
    return windows.add((IWindow) call[0], (LayoutParams) call[1], (Rect) call[9]);
  }

  public void remove(IBinder client) {
    windows.remove(client);
  }

  public void relayoutAsync(Object[] call) {
    layOut(call);
  }

  public int relayout(Object[] call) {
    WindowRelayoutResult out = (WindowRelayoutResult) call[8];
    return report(layOut(call), out.frames, out.mergedConfiguration, out.insetsState);
  }

  public int relayoutLegacy(Object[] call) {
    return report(
        layOut(call),
        (ClientWindowFrames) call[8],
        (MergedConfiguration) call[9],
        (InsetsState) call[11]);
  }

  private WindowState layOut(Object[] call) {
    return windows.relayout(
        (IWindow) call[0], (LayoutParams) call[1], (int) call[2], (int) call[3], (int) call[4]);
  }

  private int report(
      WindowState window,
      ClientWindowFrames frames,
      MergedConfiguration config,
      InsetsState insets) {
    if (window != null) {
      frames.setTo(window.frames);
      config.setTo(windows.merged());
      insets.set(windows.insets());
    }
    return 0;
  }
}
