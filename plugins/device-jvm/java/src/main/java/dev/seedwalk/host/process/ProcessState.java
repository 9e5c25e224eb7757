package dev.seedwalk.host.process;

import android.app.ResourcesManager;
import android.content.res.Resources;
import android.os.AsyncTask;
import android.os.Looper;
import android.os.MessageQueue;
import android.util.SparseArray;
import android.view.ViewRootImpl;
import android.view.WindowManagerGlobal;
import dev.seedwalk.host.boot.Reflect;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadows.ShadowAccessibilityManager;

/** What a process leaves behind in the framework's and the JVM's static fields. */
public final class ProcessState {
  /** Static fields, as {@code class field...}, that are null in a new process. */
  private static final List<String> SINGLETONS =
      List.of(
          "android.app.AlarmManager sWrappers",
          "android.app.WallpaperManager sGlobals",
          "android.app.servertransaction.ClientTransactionListenerController sController",
          "android.appwidget.AppWidgetManager sUpdateExecutor",
          "android.hardware.display.DisplayManagerGlobal sInstance",
          "android.net.ConnectivityManager sInstance sCallbackHandler",
          "android.os.Handler MAIN_THREAD_HANDLER",
          "android.provider.FontsContract sHandler sThread",
          "android.view.InsetsAnimationThread sInstance sHandler",
          "android.view.WindowManagerGlobal sDefaultWindowManager",
          "android.view.accessibility.AccessibilityNodeIdManager sIdManager",
          "android.view.inputmethod.InputMethodManager sInstance",
          "android.widget.RemoteViewsAdapter sCacheRemovalThread sCacheRemovalQueue",
          "android.window.SurfaceSyncGroup sHandlerThread",
          "com.android.internal.os.BackgroundThread sInstance sHandler sHandlerExecutor");

  /** Static collections, as {@code class field...}, that are empty in a new process. */
  private static final List<String> COLLECTIONS =
      List.of(
          "android.app.Fragment sClassMap",
          "android.app.LoadedApk sApplications",
          "android.graphics.drawable.DrawableInflater CONSTRUCTOR_MAP",
          "android.os.Parcel mCreators sPairedCreators",
          "android.os.SystemProperties sChangeCallbacks",
          "android.preference.GenericInflater sConstructorMap",
          "android.provider.DeviceConfig sListeners",
          "android.transition.TransitionInflater sConstructors",
          "android.transition.TransitionManager sPendingTransitions",
          "android.view.LayoutInflater sConstructorMap",
          "android.view.ViewRootImpl sConfigCallbacks",
          "android.view.inputmethod.InputMethodManager sInstanceMap",
          "android.widget.ActivityChooserModel sDataModelRegistry",
          "android.widget.RemoteViewsService sRemoteViewFactories");

  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final TimeZone timeZone = TimeZone.getDefault();

  /** Forgets the process whose threads have just ended. */
  @SuppressWarnings("deprecation")
  public void reset() {
    emptyMainQueue();
    retireWindows();
    forEachField(SINGLETONS, (type, field) -> Reflect.setStatic(type, field, null));
    forEachField(COLLECTIONS, (type, field) -> clear(Reflect.getStatic(type, field)));
    Reflect.reinitialize(AsyncTask.class);
    ShadowAccessibilityManager.reset();
    forgetResources();
    RuntimeEnvironment.application = null;
    System.setProperties((Properties) properties.clone());
    Locale.setDefault(locale);
    TimeZone.setDefault(timeZone);
  }

  private static void forEachField(List<String> lines, BiConsumer<Class<?>, String> action) {
    for (String line : lines) {
      String[] words = line.split(" ");
      Class<?> type = loaded(words[0]);
      for (int i = 1; type != null && i < words.length; i++) {
        action.accept(type, words[i]);
      }
    }
  }

  /** The class, or null if nothing has used it. */
  private static Class<?> loaded(String name) {
    return Reflect.call(ProcessState.class.getClassLoader(), "findLoadedClass", name);
  }

  private static void emptyMainQueue() {
    MessageQueue queue = Looper.getMainLooper().getQueue();
    Reflect.set(queue, "mMessages", null);
    Reflect.set(queue, "mLast", null);
    Reflect.set(queue, "mAsyncMessageCount", 0);
    Reflect.set(queue, "mPendingIdleHandlers", null);
    clear(Reflect.get(queue, "mIdleHandlers"));
    Reflect.set(Looper.getMainLooper(), "mInLoop", false);
    Looper.getMainLooper().setMessageLogging(null);
  }

  /** Whatever still reaches one of the process's windows must not have it laid out again. */
  private static void retireWindows() {
    List<ViewRootImpl> roots = Reflect.get(WindowManagerGlobal.getInstance(), "mRoots");
    roots.forEach(root -> Reflect.set(root, "mAdded", false));
  }

  /** Resources cache the app's drawables and keep its changes of configuration. */
  private static void forgetResources() {
    ResourcesManager old = ResourcesManager.getInstance();
    Reflect.setStatic(ResourcesManager.class, "sResourcesManager", null);
    // The parsed tables cannot change, and are slow to read again.
    Reflect.set(
        ResourcesManager.getInstance(), "mCachedApkAssets", Reflect.get(old, "mCachedApkAssets"));
    Resources.getSystem().flushLayoutCache();
  }

  private static void clear(Object container) {
    if (container instanceof Map<?, ?> map) {
      map.clear();
    } else if (container instanceof SparseArray<?> array) {
      array.clear();
    } else {
      ((Collection<?>) container).clear();
    }
  }
}
