package dev.seedwalk.host.window;

import android.graphics.Canvas;
import android.graphics.Rect;
import android.graphics.drawable.AnimatedVectorDrawable;
import android.graphics.drawable.RippleDrawable;
import android.view.Choreographer;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.ViewTreeObserver;
import android.view.WindowManager.LayoutParams;
import android.window.SurfaceSyncGroup;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import java.lang.invoke.MethodHandle;

/**
 * Draws each frame as far as the app can tell: views record their display lists, which is when
 * scrollers and animations advance. Nothing becomes pixels until a screenshot is asked for.
 */
public final class Drawing {
  private static final String ROOT = "android.view.ViewRootImpl";
  private static final String RIPPLE = "android.graphics.drawable.RippleDrawable";

  private static long layouts;
  private static long frames;

  private Drawing() {}

  /** Counts the layout passes of all windows. */
  public static long layouts() {
    return layouts;
  }

  /** Counts the frames in which any window changed. */
  static long frames() {
    return frames;
  }

  @Patch(ROOT)
  static void enableHardwareAcceleration(ViewRootImpl self, LayoutParams attrs) {
    Reflect.set(Reflect.get(self, "mAttachInfo"), "mHardwareAccelerated", true);
  }

  @Patch("android.view.View")
  static boolean canHaveDisplayList(View self) {
    return self.getViewRootImpl() != null;
  }

  @Patch(ROOT)
  static void performLayout(
      MethodHandle real, ViewRootImpl self, LayoutParams attrs, int width, int height)
      throws Throwable {
    layouts++;
    real.invokeExact(self, attrs, width, height);
  }

  @Patch(ROOT)
  static boolean draw(ViewRootImpl self, boolean everything, SurfaceSyncGroup group, boolean sync) {
    View view = self.getView();
    Object attachInfo = Reflect.get(self, "mAttachInfo");
    ViewTreeObserver observer = Reflect.get(attachInfo, "mTreeObserver");
    if (Reflect.<Boolean>get(attachInfo, "mViewScrollChanged")) {
      Reflect.set(attachInfo, "mViewScrollChanged", false);
      Reflect.call(observer, "dispatchOnScrollChanged");
    }
    observer.dispatchOnDraw();
    long now = Reflect.<Choreographer>get(self, "mChoreographer").getFrameTime();
    Reflect.set(attachInfo, "mDrawingTime", now);
    Reflect.<Rect>get(self, "mDirty").setEmpty();
    Reflect.set(self, "mIsAnimating", false);
    frames++;
    record(view);
    return false;
  }

  /** What {@code ThreadedRenderer.updateViewTreeDisplayList} does. */
  private static void record(View view) {
    int flags = Reflect.get(view, "mPrivateFlags");
    int drawn = Reflect.getStatic(View.class, "PFLAG_DRAWN");
    int invalidated = Reflect.getStatic(View.class, "PFLAG_INVALIDATED");
    Reflect.set(view, "mPrivateFlags", (flags | drawn) & ~invalidated);
    Reflect.set(view, "mRecreateDisplayList", (flags & invalidated) != 0);
    view.updateDisplayListIfDirty();
    Reflect.set(view, "mRecreateDisplayList", false);
  }

  /** There is no compositor to keep in step with. */
  @Patch(ROOT)
  static void createSyncIfNeeded() {}

  @Patch(ROOT)
  static void playSoundEffect() {}

  /** The magnifier copies from a window's surface, and there is none. */
  @Patch("android.widget.Magnifier")
  static void show() {}

  /** Vector animations would otherwise wait for a render thread. */
  @Patch("android.graphics.drawable.AnimatedVectorDrawable")
  static void start(MethodHandle real, AnimatedVectorDrawable self) throws Throwable {
    self.forceAnimationOnUI();
    real.invokeExact(self);
  }

  // Ripples, cursors and scroll bars only decorate. They would keep a screen from resting, and make
  // two pictures of the same screen differ.

  @Patch(RIPPLE)
  static void draw(RippleDrawable self, Canvas canvas) {
    Reflect.call(self, "drawContent", canvas);
  }

  @Patch(RIPPLE)
  static void setRippleActive() {}

  @Patch(RIPPLE)
  static void setBackgroundActive() {}

  @Patch("android.widget.Editor")
  static boolean shouldBlink() {
    return false;
  }

  @Patch("android.widget.Editor")
  static boolean shouldRenderCursor() {
    return false;
  }

  @Patch("android.view.View")
  static boolean awakenScrollBars() {
    return false;
  }

  @Patch("android.widget.EdgeEffect")
  static int getCurrentEdgeEffectBehavior() {
    return -1;
  }
}
