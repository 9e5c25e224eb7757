package com.google.android.gms.maps;

/** Stands for the interface of Google's library, which nothing calls without Play services. */
public interface OnMapReadyCallback {
  void onMapReady(Object map);
}
