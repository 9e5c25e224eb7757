package dev.seedwalk.host.system.packages;

import android.Manifest.permission;
import android.content.Intent;
import android.content.pm.PackageItemInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.pm.PermissionGroupInfo;
import android.content.pm.PermissionInfo;
import android.content.res.Resources;
import android.content.res.XmlResourceParser;
import android.os.Binder;
import android.os.Build;
import android.os.IBinder;
import android.permission.IPermissionManager;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.system.Server;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/**
 * The permission manager. The app has all that it asks for, as after {@code adb install -g}, until
 * the user takes the runtime permissions away.
 */
public final class Permissions {
  /** Android gives apps the first when they ask for the second. */
  private static final Map<String, String> IMPLIED =
      Map.of(
          permission.READ_EXTERNAL_STORAGE, permission.WRITE_EXTERNAL_STORAGE,
          permission.ACCESS_COARSE_LOCATION, permission.ACCESS_FINE_LOCATION,
          permission.READ_MEDIA_IMAGES, permission.READ_EXTERNAL_STORAGE,
          permission.READ_MEDIA_VIDEO, permission.READ_EXTERNAL_STORAGE,
          permission.READ_MEDIA_AUDIO, permission.READ_EXTERNAL_STORAGE);

  private static final IPermissionManager SERVICE =
      Binders.publish("permissionmgr", IPermissionManager.class, new Permissions());
  private static Map<String, PackageItemInfo> platform;

  private Permissions() {}

  @Patch("android.app.ActivityThread")
  public static IPermissionManager getPermissionManager() {
    return SERVICE;
  }

  public static boolean isGranted(String name) {
    return isRequested(name) && !(Server.records().permissionsDenied && isRuntime(name));
  }

  /** The result of {@code checkPermission}. */
  public static int check(String name) {
    return isGranted(name) ? PackageManager.PERMISSION_GRANTED : PackageManager.PERMISSION_DENIED;
  }

  /** Throws as the system does if the app has none of these. */
  public static void enforceAny(String what, String... names) {
    if (Stream.of(names).noneMatch(Permissions::isGranted)) {
      throw new SecurityException(
          "Permission Denial: " + what + " requires " + String.join(" or ", names));
    }
  }

  /** What the system's dialog returns to {@code requestPermissions}. */
  public static Intent answer(Intent request) {
    String[] names = request.getStringArrayExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES);
    int[] results = Stream.of(names).mapToInt(Permissions::check).toArray();
    return new Intent(PackageManager.ACTION_REQUEST_PERMISSIONS)
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES, names)
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS, results);
  }

  public int checkPermission(String packageName, String name) {
    return Server.packageName().equals(packageName)
        ? check(name)
        : PackageManager.PERMISSION_DENIED;
  }

  public boolean shouldShowRequestPermissionRationale(String packageName, String name) {
    return isRequested(name) && !isGranted(name);
  }

  /** The call that makes a context's attribution source trusted. */
  public IBinder registerAttributionSource() {
    return new Binder();
  }

  public PermissionInfo getPermissionInfo(String name) {
    for (PackageParser.Permission own : Server.app().permissions) {
      if (own.info.name.equals(name)) {
        return new PermissionInfo(own.info);
      }
    }
    return platform().get(name) instanceof PermissionInfo info ? new PermissionInfo(info) : null;
  }

  public PermissionGroupInfo getPermissionGroupInfo(String name) {
    return platform().get(name) instanceof PermissionGroupInfo info
        ? new PermissionGroupInfo(info)
        : null;
  }

  private static boolean isRequested(String name) {
    if (name == null) {
      return false;
    }
    boolean predates =
        name.equals(permission.POST_NOTIFICATIONS)
            && Server.targetSdk() < Build.VERSION_CODES.TIRAMISU;
    return predates
        || Server.app().requestedPermissions.contains(name)
        || isRequested(IMPLIED.get(name));
  }

  /** Apps from before Android 6 are always told that they have their permissions. */
  private static boolean isRuntime(String name) {
    return Server.targetSdk() >= Build.VERSION_CODES.M
        && platform().get(name) instanceof PermissionInfo info
        && info.isRuntime();
  }

  /** The permissions and groups that the framework's manifest declares. */
  private static Map<String, PackageItemInfo> platform() {
    if (platform == null) {
      Map<String, PackageItemInfo> found = new HashMap<>();
      try (XmlResourceParser xml =
          Resources.getSystem().getAssets().openXmlResourceParser("AndroidManifest.xml")) {
        while (xml.next() != XmlPullParser.END_DOCUMENT) {
          if (xml.getEventType() == XmlPullParser.START_TAG
              && xml.getName().startsWith("permission")) {
            PackageItemInfo info = read(xml);
            found.put(info.name, info);
          }
        }
      } catch (IOException | XmlPullParserException e) {
        throw new LinkageError("cannot read the framework's manifest", e);
      }
      platform = found;
    }
    return platform;
  }

  private static PackageItemInfo read(XmlResourceParser xml) {
    String android = "http://schemas.android.com/apk/res/android";
    PackageItemInfo item = new PermissionGroupInfo();
    if (xml.getName().equals("permission")) {
      PermissionInfo info = new PermissionInfo();
      info.protectionLevel = xml.getAttributeIntValue(android, "protectionLevel", 0);
      info.group = xml.getAttributeValue(android, "permissionGroup");
      info.descriptionRes = xml.getAttributeResourceValue(android, "description", 0);
      item = info;
    }
    item.name = xml.getAttributeValue(android, "name");
    item.labelRes = xml.getAttributeResourceValue(android, "label", 0);
    item.packageName = "android";
    return item;
  }

  /** Every caller is the app. */
  @Patch("android.app.AppOpsManager")
  static void checkPackage() {}
}
