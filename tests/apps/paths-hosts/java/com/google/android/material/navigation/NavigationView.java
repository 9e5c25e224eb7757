package com.google.android.material.navigation;

import android.content.Context;
import android.util.AttributeSet;
import android.view.MenuItem;
import android.view.View;

/** Stands in for Material's drawer. */
public final class NavigationView extends View {
  /** Hears of the drawer's items. */
  public interface OnNavigationItemSelectedListener {
    boolean onNavigationItemSelected(MenuItem item);
  }

  public NavigationView(Context context, AttributeSet attributes) {
    super(context, attributes);
  }

  public void setNavigationItemSelectedListener(OnNavigationItemSelectedListener listener) {}
}
