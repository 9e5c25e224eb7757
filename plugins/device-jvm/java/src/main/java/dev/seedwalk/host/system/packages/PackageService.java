package dev.seedwalk.host.system.packages;

import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.FeatureInfo;
import android.content.pm.IPackageInstaller;
import android.content.pm.IPackageManager;
import android.content.pm.InstallSourceInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.pm.ParceledListSlice;
import android.content.pm.PermissionInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.pm.SigningDetails;
import android.content.pm.SigningInfo;
import android.content.pm.VersionedPackage;
import android.os.Build;
import android.provider.DocumentsContract;
import android.util.ArraySet;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.system.Limits;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.content.SystemProviders;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The package manager, behind the framework's real {@code ApplicationPackageManager}. */
public final class PackageService {
  private static final long INSTALL_TIME = 1_700_000_000_000L;
  private static final List<String> FEATURES =
      Stream.of(
              ("hardware.touchscreen hardware.touchscreen.multitouch"
                      + " hardware.touchscreen.multitouch.distinct hardware.faketouch"
                      + " hardware.screen.portrait hardware.screen.landscape hardware.wifi"
                      + " hardware.camera hardware.camera.any hardware.microphone"
                      + " hardware.audio.output hardware.location hardware.location.gps"
                      + " hardware.location.network hardware.sensor.accelerometer"
                      + " hardware.sensor.compass hardware.sensor.gyroscope hardware.sensor.light"
                      + " hardware.sensor.proximity hardware.telephony hardware.bluetooth"
                      + " hardware.ram.normal software.webview software.app_widgets"
                      + " software.home_screen software.input_methods software.backup"
                      + " software.device_admin software.live_wallpaper software.print")
                  .split(" "))
          .map(name -> "android." + name)
          .toList();

  private static final IPackageManager SERVICE =
      Binders.publish("package", IPackageManager.class, new PackageService());

  private PackageService() {}

  @Patch("android.app.ActivityThread")
  public static IPackageManager getPackageManager() {
    return SERVICE;
  }

  public ApplicationInfo getApplicationInfo(String name) {
    if (isApp(name)) {
      return Components.applicationInfo();
    }
    noteIfPlayServices(name);
    return OtherApps.applicationInfo(name);
  }

  public PackageInfo getPackageInfo(String name, long flags) {
    PackageInfo info = new PackageInfo();
    info.applicationInfo = getApplicationInfo(name);
    if (info.applicationInfo == null) {
      return null;
    }
    info.packageName = name;
    info.firstInstallTime = INSTALL_TIME;
    info.lastUpdateTime = INSTALL_TIME;
    info.versionName = Build.VERSION.RELEASE;
    info.setLongVersionCode(Build.VERSION.SDK_INT);
    if (isApp(name)) {
      describeApp(info, flags);
    }
    if ((flags & (PackageManager.GET_SIGNATURES | PackageManager.GET_SIGNING_CERTIFICATES)) != 0) {
      info.signatures = isApp(name) ? Signatures.ofApp() : Signatures.ofSystem();
      info.signingInfo =
          new SigningInfo(
              new SigningDetails(
                  info.signatures,
                  SigningDetails.SignatureSchemeVersion.JAR,
                  new ArraySet<>(),
                  null));
    }
    return info;
  }

  public PackageInfo getPackageInfoVersioned(VersionedPackage versioned, long flags) {
    return getPackageInfo(versioned.getPackageName(), flags);
  }

  public ParceledListSlice<PackageInfo> getInstalledPackages(long flags) {
    return new ParceledListSlice<>(
        installed().map(name -> getPackageInfo(name, flags)).collect(Collectors.toList()));
  }

  public ParceledListSlice<ApplicationInfo> getInstalledApplications() {
    return new ParceledListSlice<>(
        installed().map(this::getApplicationInfo).collect(Collectors.toList()));
  }

  public int getPackageUid(String name) {
    ApplicationInfo info = getApplicationInfo(name);
    return info == null ? -1 : info.uid;
  }

  public String[] getPackagesForUid(int uid) {
    String name = getNameForUid(uid);
    return name == null ? null : new String[] {name};
  }

  public String getNameForUid(int uid) {
    return installed().filter(name -> getPackageUid(name) == uid).findFirst().orElse(null);
  }

  public int getTargetSdkVersion() {
    return Server.targetSdk();
  }

  public boolean isPackageAvailable(String name) {
    return getApplicationInfo(name) != null;
  }

  public int checkSignatures(String first, String second) {
    if (!isPackageAvailable(first) || !isPackageAvailable(second)) {
      return PackageManager.SIGNATURE_UNKNOWN_PACKAGE;
    }
    return isApp(first) == isApp(second)
        ? PackageManager.SIGNATURE_MATCH
        : PackageManager.SIGNATURE_NO_MATCH;
  }

  /** The app was installed from the shell, so it has no installer. */
  public String getInstallerPackageName() {
    return null;
  }

  public InstallSourceInfo getInstallSourceInfo() {
    return new InstallSourceInfo("com.android.shell", null, null, null);
  }

  public IPackageInstaller getPackageInstaller() {
    return Binders.proxy(IPackageInstaller.class, new Object());
  }

  public String getPermissionControllerPackageName() {
    return "android";
  }

  public PackageManager.Property getPropertyAsUser() {
    return null;
  }

  public ActivityInfo getActivityInfo(ComponentName name, long flags) {
    return isApp(name.getPackageName())
        ? Components.named(Server.app().activities, name, flags)
        : OtherApps.activityInfo(name);
  }

  public ActivityInfo getReceiverInfo(ComponentName name, long flags) {
    return Components.named(Server.app().receivers, name, flags);
  }

  public ServiceInfo getServiceInfo(ComponentName name, long flags) {
    return Components.named(Server.app().services, name, flags);
  }

  public ProviderInfo getProviderInfo(ComponentName name, long flags) {
    return Components.named(Server.app().providers, name, flags);
  }

  public ProviderInfo resolveContentProvider(String authority) {
    ProviderInfo own = Components.provider(authority);
    return own != null ? own : SystemProviders.info(authority);
  }

  public ParceledListSlice<ProviderInfo> queryContentProviders() {
    return new ParceledListSlice<>(Components.providers());
  }

  public ParceledListSlice<ResolveInfo> queryIntentActivities(
      Intent intent, String type, long flags) {
    List<ResolveInfo> found = Components.resolve(Server.app().activities, intent, type, flags);
    found.addAll(OtherApps.resolve(intent, type));
    return new ParceledListSlice<>(found);
  }

  public ResolveInfo resolveIntent(Intent intent, String type, long flags) {
    return first(queryIntentActivities(intent, type, flags));
  }

  public ParceledListSlice<ResolveInfo> queryIntentActivityOptions(
      ComponentName caller,
      Intent[] specifics,
      String[] specificTypes,
      Intent intent,
      String type,
      long flags) {
    ParceledListSlice<ResolveInfo> found = queryIntentActivities(intent, type, flags);
    found.getList().removeIf(each -> each.activityInfo.getComponentName().equals(caller));
    return found;
  }

  public ParceledListSlice<ResolveInfo> queryIntentReceivers(
      Intent intent, String type, long flags) {
    return new ParceledListSlice<>(Components.resolve(Server.app().receivers, intent, type, flags));
  }

  public ParceledListSlice<ResolveInfo> queryIntentServices(
      Intent intent, String type, long flags) {
    return new ParceledListSlice<>(Components.resolve(Server.app().services, intent, type, flags));
  }

  public ResolveInfo resolveService(Intent intent, String type, long flags) {
    return first(queryIntentServices(intent, type, flags));
  }

  public ParceledListSlice<ResolveInfo> queryIntentContentProviders(
      Intent intent, String type, long flags) {
    List<ResolveInfo> found = Components.resolve(Server.app().providers, intent, type, flags);
    if (DocumentsContract.PROVIDER_INTERFACE.equals(intent.getAction())) {
      found.add(
          Components.resolved(
              SystemProviders.info(DocumentsContract.EXTERNAL_STORAGE_PROVIDER_AUTHORITY)));
    }
    return new ParceledListSlice<>(found);
  }

  public void setComponentEnabledSetting(ComponentName name, int state) {
    Server.records().enabledStates.put(name, state);
  }

  public void setComponentEnabledSettings(List<PackageManager.ComponentEnabledSetting> settings) {
    settings.forEach(
        each -> setComponentEnabledSetting(each.getComponentName(), each.getEnabledState()));
  }

  public int getComponentEnabledSetting(ComponentName name) {
    return Server.records()
        .enabledStates
        .getOrDefault(name, PackageManager.COMPONENT_ENABLED_STATE_DEFAULT);
  }

  public boolean hasSystemFeature(String name) {
    return FEATURES.contains(name);
  }

  public ParceledListSlice<FeatureInfo> getSystemAvailableFeatures() {
    List<FeatureInfo> features = new ArrayList<>();
    for (String name : FEATURES) {
      FeatureInfo feature = new FeatureInfo();
      feature.name = name;
      features.add(feature);
    }
    return new ParceledListSlice<>(features);
  }

  public String[] getSystemSharedLibraryNames() {
    return new String[] {"org.apache.http.legacy"};
  }

  /** Notes that the app looked for Google's services, which most phones have and this one lacks. */
  public static void noteIfPlayServices(String packageName) {
    if ("com.google.android.gms".equals(packageName)) {
      Limits.playServicesMissed();
    }
  }

  private static void describeApp(PackageInfo info, long flags) {
    PackageParser.Package app = Server.app();
    info.versionName = app.mVersionName;
    info.setLongVersionCode(app.getLongVersionCode());
    info.sharedUserId = app.mSharedUserId;
    info.installLocation = app.installLocation;
    info.splitNames = app.splitNames;
    info.activities =
        part(
            flags,
            PackageManager.GET_ACTIVITIES,
            () -> Components.infos(app.activities, ActivityInfo.class, flags),
            ActivityInfo[]::new);
    info.receivers =
        part(
            flags,
            PackageManager.GET_RECEIVERS,
            () -> Components.infos(app.receivers, ActivityInfo.class, flags),
            ActivityInfo[]::new);
    info.services =
        part(
            flags,
            PackageManager.GET_SERVICES,
            () -> Components.infos(app.services, ServiceInfo.class, flags),
            ServiceInfo[]::new);
    info.providers =
        part(
            flags,
            PackageManager.GET_PROVIDERS,
            () -> Components.infos(app.providers, ProviderInfo.class, flags),
            ProviderInfo[]::new);
    info.permissions =
        part(
            flags,
            PackageManager.GET_PERMISSIONS,
            () -> app.permissions.stream().map(each -> each.info).toList(),
            PermissionInfo[]::new);
    info.reqFeatures =
        part(flags, PackageManager.GET_CONFIGURATIONS, () -> app.reqFeatures, FeatureInfo[]::new);
    info.requestedPermissions =
        part(flags, PackageManager.GET_PERMISSIONS, () -> app.requestedPermissions, String[]::new);
    if (info.requestedPermissions != null) {
      info.requestedPermissionsFlags =
          Stream.of(info.requestedPermissions)
              .mapToInt(
                  name ->
                      Permissions.isGranted(name) ? PackageInfo.REQUESTED_PERMISSION_GRANTED : 0)
              .toArray();
    }
  }

  /** A list of a {@link PackageInfo}, which is null unless it was asked for and has items. */
  private static <T> T[] part(
      long flags, int flag, Supplier<List<T>> items, IntFunction<T[]> array) {
    List<T> list = (flags & flag) == 0 ? null : items.get();
    return list == null || list.isEmpty() ? null : list.toArray(array);
  }

  private static boolean isApp(String name) {
    return Server.packageName().equals(name);
  }

  private static Stream<String> installed() {
    return Stream.concat(Stream.of(Server.packageName()), OtherApps.names().stream());
  }

  private static ResolveInfo first(ParceledListSlice<ResolveInfo> found) {
    return found.getList().isEmpty() ? null : found.getList().get(0);
  }
}
