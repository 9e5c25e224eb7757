package dev.seedwalk.host.system.services;

import android.net.ConnectivityManager;
import android.net.NetworkCapabilities;
import android.net.NetworkInfo;
import android.net.NetworkRequest;
import android.os.Looper;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import java.util.Map;

/** The connectivity service of a phone in airplane mode. */
public final class Connectivity {
  private static int lastRequest;

  /** The manager keeps registered callbacks, and so the process's objects, in a static table. */
  public static void reset() {
    if (lastRequest > 0) {
      Reflect.<Map<?, ?>>getStatic(ConnectivityManager.class, "sCallbacks").clear();
    }
    lastRequest = 0;
  }

  /** Whether the app used the description of a network, where airplane mode gives null. */
  public static boolean causedNull(Throwable error, String message) {
    return error instanceof NullPointerException
        && message.matches(
            "Cannot invoke \"android\\.net\\.(Network(Info|Capabilities)?|LinkProperties)\\..*");
  }

  public NetworkInfo getActiveNetworkInfo() {
    return null;
  }

  public NetworkInfo getNetworkInfo(int type) {
    if (!ConnectivityManager.isNetworkTypeValid(type)) {
      return null;
    }
    NetworkInfo info = new NetworkInfo(type, 0, ConnectivityManager.getNetworkTypeName(type), "");
    info.setDetailedState(NetworkInfo.DetailedState.DISCONNECTED, null, null);
    return info;
  }

  public NetworkInfo[] getAllNetworkInfo() {
    return new NetworkInfo[] {
      getNetworkInfo(ConnectivityManager.TYPE_MOBILE), getNetworkInfo(ConnectivityManager.TYPE_WIFI)
    };
  }

  public boolean isActiveNetworkMetered() {
    return true;
  }

  public int getRestrictBackgroundStatusByCaller() {
    return ConnectivityManager.RESTRICT_BACKGROUND_STATUS_DISABLED;
  }

  /** No network ever comes, so the request's callback is never called. */
  public NetworkRequest requestNetwork() {
    return new NetworkRequest(
        new NetworkCapabilities(),
        ConnectivityManager.TYPE_NONE,
        ++lastRequest,
        NetworkRequest.Type.REQUEST);
  }

  public NetworkRequest listenForNetwork() {
    return requestNetwork();
  }

  /** The real one lives on a thread that would end with the first process. */
  @Patch("android.net.ConnectivityThread")
  static Looper getInstanceLooper() {
    return Looper.getMainLooper();
  }
}
