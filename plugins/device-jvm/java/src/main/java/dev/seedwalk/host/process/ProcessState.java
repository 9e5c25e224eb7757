package dev.seedwalk.host.process;

import android.app.ResourcesManager;
import android.content.res.Resources;
import android.os.AsyncTask;
import android.os.Looper;
import android.os.MessageQueue;
import dev.seedwalk.host.boot.Reflect;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import org.robolectric.RuntimeEnvironment;

/** What a process leaves behind in the framework's and the JVM's static fields. */
public final class ProcessState {
  /** Static fields, as {@code class field...}, that are null in a new process. */
  private static final List<String> SINGLETONS =
      List.of(
          "android.app.servertransaction.ClientTransactionListenerController sController",
          "android.hardware.display.DisplayManagerGlobal sInstance",
          "android.os.Handler MAIN_THREAD_HANDLER",
          "android.view.WindowManagerGlobal sDefaultWindowManager",
          "android.view.accessibility.AccessibilityNodeIdManager sIdManager",
          "android.view.inputmethod.InputMethodManager sInstance",
          "com.android.internal.os.BackgroundThread sInstance sHandler sHandlerExecutor");

  /** Static collections, as {@code class field...}, that are empty in a new process. */
  private static final List<String> COLLECTIONS =
      List.of(
          "android.app.Fragment sClassMap",
          "android.app.LoadedApk sApplications",
          "android.graphics.drawable.DrawableInflater CONSTRUCTOR_MAP",
          "android.preference.GenericInflater sConstructorMap",
          "android.transition.TransitionInflater sConstructors",
          "android.transition.TransitionManager sPendingTransitions",
          "android.view.LayoutInflater sConstructorMap",
          "android.view.ViewRootImpl sConfigCallbacks");

  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final TimeZone timeZone = TimeZone.getDefault();

  /** Forgets the process whose threads have just ended. */
  @SuppressWarnings("deprecation")
  public void reset() {
    emptyMainQueue();
    for (String line : SINGLETONS) {
      String[] words = line.split(" ");
      for (int i = 1; i < words.length; i++) {
        Reflect.setStatic(Reflect.type(words[0]), words[i], null);
      }
    }
    for (String line : COLLECTIONS) {
      String[] words = line.split(" ");
      for (int i = 1; i < words.length; i++) {
        clear(Reflect.getStatic(Reflect.type(words[0]), words[i]));
      }
    }
    Reflect.reinitialize(AsyncTask.class);
    Reflect.<android.util.SparseArray<?>>getStatic(
            android.view.inputmethod.InputMethodManager.class, "sInstanceMap")
        .clear();
    forgetResources();
    RuntimeEnvironment.application = null;
    System.setProperties((Properties) properties.clone());
    Locale.setDefault(locale);
    TimeZone.setDefault(timeZone);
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
    } else {
      ((Collection<?>) container).clear();
    }
  }
}
