package dev.seedwalk.host.system.packages;

import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.pm.PackageParser.Component;
import android.content.pm.PackageParser.IntentInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Bundle;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.Server;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Finds the app's components, by name and by intent. */
public final class Components {
  private static final long WITH_DISABLED = PackageManager.MATCH_DISABLED_COMPONENTS;

  private static Resources resources;

  private Components() {}

  /** The app's resources as the system reads them, without a process. */
  @SuppressWarnings("deprecation")
  public static Resources resources() {
    if (resources == null) {
      AssetManager assets = Reflect.construct(AssetManager.class);
      assets.addAssetPath(Server.app().applicationInfo.sourceDir);
      resources = new Resources(assets, null, null);
    }
    return resources;
  }

  public static boolean isEnabled(ComponentName name, boolean declared) {
    int state =
        Server.records()
            .enabledStates
            .getOrDefault(name, PackageManager.COMPONENT_ENABLED_STATE_DEFAULT);
    return state == PackageManager.COMPONENT_ENABLED_STATE_DEFAULT
        ? declared
        : state == PackageManager.COMPONENT_ENABLED_STATE_ENABLED;
  }

  /** A copy of the app's own, with its meta-data. */
  public static ApplicationInfo applicationInfo() {
    ApplicationInfo info = new ApplicationInfo(Server.app().applicationInfo);
    info.metaData = copy(Server.app().mAppMetaData);
    return info;
  }

  /** The component of that name among {@code all}, or null. */
  @SuppressWarnings("unchecked")
  public static <T extends ComponentInfo> T named(
      List<? extends Component<?>> all, ComponentName name, long flags) {
    for (Component<?> component : all) {
      if (component.getComponentName().equals(name) && isVisible(component, flags)) {
        return (T) info(component);
      }
    }
    return null;
  }

  /** Those of {@code all} that are enabled, or that the flags ask for all the same. */
  static <T extends ComponentInfo> List<T> infos(
      List<? extends Component<?>> all, Class<T> type, long flags) {
    return all.stream()
        .filter(each -> isVisible(each, flags))
        .map(each -> type.cast(info(each)))
        .toList();
  }

  /** The app's providers, in the order in which they are created. */
  public static List<ProviderInfo> providers() {
    List<ProviderInfo> providers =
        new ArrayList<>(infos(Server.app().providers, ProviderInfo.class, 0));
    providers.sort(Comparator.comparingInt(info -> -info.initOrder));
    return providers;
  }

  /** The app's provider of that authority, or null. */
  public static ProviderInfo provider(String authority) {
    for (PackageParser.Provider provider : Server.app().providers) {
      if (Arrays.asList(provider.info.authority.split(";")).contains(authority)
          && isVisible(provider, 0)) {
        return (ProviderInfo) info(provider);
      }
    }
    return null;
  }

  /** Those of {@code all} that an intent names or matches, best first. */
  public static List<ResolveInfo> resolve(
      List<? extends Component<?>> all, Intent intent, String type, long flags) {
    Intent asked =
        intent.getComponent() == null && intent.getSelector() != null
            ? intent.getSelector()
            : intent;
    List<ResolveInfo> found = new ArrayList<>();
    if (asked.getComponent() != null) {
      ComponentInfo info = named(all, asked.getComponent(), flags);
      if (info != null) {
        found.add(resolved(info));
      }
    } else if (asked.getPackage() == null || asked.getPackage().equals(Server.packageName())) {
      for (Component<?> component : all) {
        ResolveInfo match =
            isVisible(component, flags) ? match(component, asked, type, flags) : null;
        if (match != null) {
          found.add(match);
        }
      }
      found.sort(
          Comparator.<ResolveInfo>comparingInt(each -> -each.priority)
              .thenComparingInt(each -> -each.match));
    }
    return found;
  }

  /** How well a filter matches, as {@link IntentFilter#match} says; negative if it does not. */
  public static int match(IntentFilter filter, Intent intent, String type) {
    // The resolver looks filters up by action, type or scheme, so it finds none without any.
    if (intent.getAction() == null && type == null && intent.getScheme() == null) {
      return IntentFilter.NO_MATCH_ACTION;
    }
    return filter.match(
        intent.getAction(),
        type,
        intent.getScheme(),
        intent.getData(),
        intent.getCategories(),
        "PackageManager");
  }

  static ResolveInfo resolved(ComponentInfo info) {
    ResolveInfo resolved = new ResolveInfo();
    resolved.activityInfo = info instanceof ActivityInfo activity ? activity : null;
    resolved.serviceInfo = info instanceof ServiceInfo service ? service : null;
    resolved.providerInfo = info instanceof ProviderInfo provider ? provider : null;
    return resolved;
  }

  private static ResolveInfo match(Component<?> component, Intent intent, String type, long flags) {
    for (IntentInfo filter : component.intents) {
      int match = match(filter, intent, type);
      if (match >= 0 && (filter.hasDefault || (flags & PackageManager.MATCH_DEFAULT_ONLY) == 0)) {
        ResolveInfo resolved = resolved(info(component));
        resolved.match = match;
        resolved.filter = (flags & PackageManager.GET_RESOLVED_FILTER) != 0 ? filter : null;
        resolved.priority = filter.getPriority();
        resolved.isDefault = filter.hasDefault;
        resolved.labelRes = filter.labelRes;
        resolved.nonLocalizedLabel = filter.nonLocalizedLabel;
        resolved.icon = filter.icon;
        return resolved;
      }
    }
    return null;
  }

  private static boolean isVisible(Component<?> component, long flags) {
    ComponentInfo declared = Reflect.get(component, "info");
    // The parser adds this hidden activity to every app.
    return !PackageManager.APP_DETAILS_ACTIVITY_CLASS_NAME.equals(component.className)
        && ((flags & WITH_DISABLED) != 0
            || isEnabled(component.getComponentName(), declared.enabled));
  }

  private static ComponentInfo info(Component<?> component) {
    ComponentInfo info;
    if (component instanceof PackageParser.Activity activity) {
      info = new ActivityInfo(activity.info);
    } else if (component instanceof PackageParser.Service service) {
      info = new ServiceInfo(service.info);
    } else {
      info = new ProviderInfo(((PackageParser.Provider) component).info);
    }
    info.metaData = copy(component.metaData);
    info.applicationInfo = applicationInfo();
    return info;
  }

  private static Bundle copy(Bundle bundle) {
    return bundle == null ? null : new Bundle(bundle);
  }
}
