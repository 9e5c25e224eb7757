package dev.seedwalk.host.system.content;

import android.Manifest;
import android.app.ContentProviderHolder;
import android.content.ContentProvider;
import android.content.pm.ProviderInfo;
import android.provider.ContactsContract;
import android.provider.MediaStore;
import android.provider.Settings;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.OtherApps;
import dev.seedwalk.host.system.packages.PackageService;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The content providers that a phone has. Each is made when a process first asks for it. */
public final class SystemProviders {
  private static final Map<String, Supplier<ContentProvider>> KINDS = new HashMap<>();
  private static final Map<String, ContentProvider> LIVE = new HashMap<>();

  static {
    KINDS.put(MediaStore.AUTHORITY, MediaProvider::new);
    KINDS.put(ContactsContract.AUTHORITY, ContactsProvider::new);
    KINDS.put(Documents.AUTHORITY, Documents::new);
    KINDS.put(Settings.AUTHORITY, SettingsProvider::new);
    for (String authority :
        "com.android.calendar call_log contacts sms mms mms-sms telephony user_dictionary downloads browser com.android.blockednumber"
            .split(" ")) {
      KINDS.put(authority, EmptyProvider::new);
    }
  }

  private SystemProviders() {}

  /** Forgets the providers, which hold the context of a process that has ended. */
  public static void reset() {
    LIVE.clear();
  }

  /** Null if the system has no such provider. */
  public static ProviderInfo info(String authority) {
    if (!KINDS.containsKey(authority)) {
      return null;
    }
    ProviderInfo info = new ProviderInfo();
    info.authority = authority;
    info.name = authority;
    info.applicationInfo = OtherApps.applicationInfo("android");
    info.packageName = info.applicationInfo.packageName;
    info.exported = true;
    info.grantUriPermissions = true;
    // A provider of documents refuses to start without these. Callers in its process pass them.
    info.readPermission = Manifest.permission.MANAGE_DOCUMENTS;
    info.writePermission = info.readPermission;
    return info;
  }

  /** Null if the system has no such provider. */
  public static ContentProviderHolder acquire(String authority) {
    if (!KINDS.containsKey(authority)) {
      PackageService.noteIfPlayServices(
          authority.replaceFirst("^(com\\.google\\.android\\.gms)\\..*", "$1"));
      return null;
    }
    ContentProviderHolder holder = new ContentProviderHolder(info(authority));
    holder.provider = get(authority).getIContentProvider();
    holder.noReleaseNeeded = true;
    return holder;
  }

  static ContentProvider get(String authority) {
    ContentProvider provider = LIVE.get(authority);
    if (provider == null) {
      provider = KINDS.get(authority).get();
      provider.attachInfo(Server.context(), info(authority));
      LIVE.put(authority, provider);
    }
    return provider;
  }
}
