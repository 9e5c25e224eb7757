package dev.seedwalk.host.process;

import android.animation.ValueAnimator;
import android.app.ActivityThread;
import android.app.Application;
import android.app.Instrumentation;
import android.app.LoadedApk;
import android.app.ResourcesManager;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.pm.ProviderInfo;
import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.graphics.Bitmap;
import android.os.AsyncTask;
import android.os.Build;
import android.os.Bundle;
import android.os.LocaleList;
import android.os.Message;
import android.provider.FontsContract;
import android.util.UtilConfig;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import java.lang.invoke.MethodHandle;
import java.util.List;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadows.ShadowProcess;

/**
 * The parts of {@code ActivityThread.attach} and {@code handleBindApplication} that mean something
 * without a zygote, a debugger or a GPU, in the same order.
 */
public final class ApplicationBinder {
  private ApplicationBinder() {}

  static ActivityThread newActivityThread(Configuration config) {
    ActivityThread thread = Reflect.construct(ActivityThread.class);
    Reflect.setStatic(ActivityThread.class, "sCurrentActivityThread", thread);
    Reflect.setStatic(ActivityThread.class, "sMainThreadHandler", thread.getHandler());
    RuntimeEnvironment.setActivityThread(thread);
    Object controller =
        Reflect.construct(Reflect.type("android.app.ConfigurationController"), thread);
    Reflect.call(controller, "setConfiguration", config);
    Reflect.call(controller, "setCompatConfiguration", config);
    Reflect.set(thread, "mConfigurationController", controller);
    Reflect.set(thread, "mConfiguration", Reflect.call(controller, "getConfiguration"));
    Reflect.set(thread, "mCompatibilityInfo", CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO);
    Reflect.set(thread, "mCoreSettings", new Bundle());
    Reflect.set(thread, "mCurDefaultDisplayDpi", config.densityDpi);
    Reflect.set(
        thread,
        "mProfiler",
        Reflect.construct(Reflect.type("android.app.ActivityThread$Profiler")));
    Instrumentation instrumentation = new Instrumentation();
    Reflect.call(instrumentation, "basicInit", thread);
    Reflect.set(thread, "mInstrumentation", instrumentation);
    return thread;
  }

  static void bind(
      AppProcess process, ApplicationInfo info, Configuration config, SystemHooks system) {
    ActivityThread thread = process.activityThread();
    Object data = Reflect.construct(Reflect.type("android.app.ActivityThread$AppBindData"));
    Reflect.set(data, "processName", info.packageName);
    Reflect.set(data, "appInfo", info);
    Reflect.set(data, "config", config);
    Reflect.set(thread, "mBoundApplication", data);
    ShadowProcess.setProcessName(info.packageName);
    applyTargetSdk(info.targetSdkVersion);
    android.os.StrictMode.initThreadDefaults(info);
    LocaleList.setDefault(config.getLocales());
    Bitmap.setDefaultDensity(config.densityDpi);
    ValueAnimator.setDurationScale(0);
    ResourcesManager.getInstance()
        .applyConfigurationToResources(config, CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO);
    LoadedApk apk = thread.getPackageInfoNoCheck(info);
    Reflect.set(data, "info", apk);
    system.processStarting(process);

    Application application = apk.makeApplicationInner(false, null);
    Reflect.set(thread, "mInitialApplication", application);
    List<ProviderInfo> providers = system.providers();
    if (!providers.isEmpty()) {
      Reflect.call(thread, "installContentProviders", application, providers);
    }
    try {
      thread.getInstrumentation().callApplicationOnCreate(application);
    } catch (Exception e) {
      throw new RuntimeException(
          "Unable to create application " + application.getClass().getName() + ": " + e, e);
    }
    FontsContract.setApplicationContextForResources(application);
  }

  private static void applyTargetSdk(int target) {
    CompatChanges.setTargetSdk(target);
    if (target <= Build.VERSION_CODES.HONEYCOMB_MR1) {
      AsyncTask.setDefaultExecutor(AsyncTask.THREAD_POOL_EXECUTOR);
    }
    UtilConfig.setThrowExceptionForUpperArrayOutOfBounds(target >= Build.VERSION_CODES.Q);
    Message.updateCheckRecycle(target);
    android.graphics.Compatibility.setTargetSdkVersion(target);
  }

  /** Robolectric's shadows ask for the application, also while it is attaching. */
  @Patch("android.app.Application")
  @SuppressWarnings("deprecation")
  static void attach(MethodHandle real, Application self, Context base) throws Throwable {
    RuntimeEnvironment.application = self;
    real.invoke(self, base);
  }

  @Patch("android.app.LoadedApk")
  static void createOrUpdateClassLoaderLocked(LoadedApk self, List<String> addedPaths) {
    boolean isApp = self.getPackageName().equals(ActivityThread.currentPackageName());
    ClassLoader loader =
        isApp ? AppProcess.current().classLoader() : ApplicationBinder.class.getClassLoader();
    Reflect.set(self, "mDefaultClassLoader", loader);
    Reflect.set(self, "mClassLoader", loader);
    Object factory = Reflect.call(self, "createAppFactory", self.getApplicationInfo(), loader);
    Reflect.set(self, "mAppComponentFactory", factory);
  }

  @Patch("android.app.LoadedApk")
  static ClassLoader getSplitClassLoader(LoadedApk self, String split) {
    return self.getClassLoader();
  }

  /** The main thread is born with the right one. */
  @Patch("android.app.LoadedApk")
  static void initializeJavaContextClassLoader() {}

  @Patch("android.security.net.config.NetworkSecurityConfigProvider")
  static void handleNewApplication() {}

  /** Styled labels are also read while the manifest is parsed, when there is no application. */
  @Patch("android.content.res.StringBlock")
  static CharSequence applyStyles(
      MethodHandle real, Object self, String text, int[] style, Object ids) throws Throwable {
    return ActivityThread.currentApplication() == null
        ? text
        : (CharSequence) real.invoke(self, text, style, ids);
  }

  /** Only matters to a system that resizes windows freely. */
  @Patch("android.app.ActivityThread")
  static void reportSizeConfigurations() {}

  @Patch("android.os.Process")
  static void killProcess(int pid) {
    if (pid == android.os.Process.myPid()) {
      AppProcess.exit();
    }
  }

  /** The same in every run, unlike Robolectric's. */
  @Patch("android.os.Process")
  static int myUid() {
    return android.os.Process.FIRST_APPLICATION_UID + 123;
  }
}
