package dev.seedwalk.host.system.services;

import android.Manifest;
import android.location.GnssCapabilities;
import android.location.ILocationCallback;
import android.location.ILocationListener;
import android.location.Location;
import android.location.LocationManager;
import android.location.LocationRequest;
import android.location.provider.ForwardGeocodeRequest;
import android.location.provider.IGeocodeCallback;
import android.location.provider.ProviderProperties;
import android.location.provider.ReverseGeocodeRequest;
import android.os.Handler;
import android.os.ICancellationSignal;
import android.os.Looper;
import android.os.SystemClock;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.jdk.DeviceClock;
import java.util.ArrayList;
import java.util.List;

/** The location service of a phone that lies still, at Greenwich. */
public final class Locations {
  private static final List<String> PROVIDERS =
      List.of(
          LocationManager.PASSIVE_PROVIDER,
          LocationManager.NETWORK_PROVIDER,
          LocationManager.FUSED_PROVIDER,
          LocationManager.GPS_PROVIDER);

  /** A fix takes a moment, so an app that asks again from its callback does not spin. */
  private static final long FIX_MILLIS = 1_000;

  private final Handler fixes = new Handler(Looper.getMainLooper());

  public boolean isLocationEnabledForUser() {
    return true;
  }

  public boolean hasProvider(String name) {
    return PROVIDERS.contains(name);
  }

  public boolean isProviderEnabledForUser(String name) {
    return hasProvider(name);
  }

  public List<String> getAllProviders() {
    return new ArrayList<>(PROVIDERS);
  }

  public List<String> getProviders() {
    return isAllowed() ? getAllProviders() : new ArrayList<>();
  }

  public String getBestProvider() {
    return isAllowed() ? LocationManager.GPS_PROVIDER : null;
  }

  public ProviderProperties getProviderProperties(String name) {
    enforceExists(name);
    return new ProviderProperties.Builder().build();
  }

  public GnssCapabilities getGnssCapabilities() {
    return new GnssCapabilities.Builder().build();
  }

  public Location getLastLocation(String provider) {
    Permissions.enforceAny("reading the location", Manifest.permission.ACCESS_COARSE_LOCATION);
    if (!hasProvider(provider)) {
      return null;
    }
    Location location = new Location(provider);
    location.setLatitude(51.4779);
    location.setLongitude(-0.0015);
    location.setAltitude(45);
    location.setAccuracy(10);
    location.setTime(DeviceClock.wallMillis());
    location.setElapsedRealtimeNanos(SystemClock.elapsedRealtimeNanos());
    return location;
  }

  public ICancellationSignal getCurrentLocation(
      String provider, LocationRequest request, ILocationCallback callback) {
    Location location = getLastLocation(provider);
    fixes.postDelayed(() -> Server.tell(app -> callback.onLocation(location)), FIX_MILLIS);
    return null;
  }

  public void registerLocationListener(
      String provider, LocationRequest request, ILocationListener listener) {
    enforceExists(provider);
    List<Location> fix = List.of(getLastLocation(provider));
    fixes.postDelayed(
        () -> Server.tell(app -> listener.onLocationChanged(fix, null)), listener, FIX_MILLIS);
  }

  public void unregisterLocationListener(ILocationListener listener) {
    fixes.removeCallbacksAndMessages(listener);
  }

  public boolean isGeocodeAvailable() {
    return true;
  }

  /** Addresses come from a server. */
  public void reverseGeocode(ReverseGeocodeRequest request, IGeocodeCallback callback) {
    Server.tell(app -> callback.onError("Service not Available"));
  }

  public void forwardGeocode(ForwardGeocodeRequest request, IGeocodeCallback callback) {
    reverseGeocode(null, callback);
  }

  private void enforceExists(String provider) {
    if (!hasProvider(provider)) {
      throw new IllegalArgumentException("provider \"" + provider + "\" does not exist");
    }
  }

  private static boolean isAllowed() {
    return Permissions.isGranted(Manifest.permission.ACCESS_COARSE_LOCATION);
  }
}
