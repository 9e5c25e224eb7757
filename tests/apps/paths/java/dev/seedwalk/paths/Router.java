package dev.seedwalk.paths;

import android.content.Context;
import android.content.Intent;

/** Layers of helpers between a handler and its intent. */
final class Router {
  private final Context context;

  Router(Context context) {
    this.context = context;
  }

  void open(Class<?> page) {
    send(intentFor(page));
  }

  private Intent intentFor(Class<?> page) {
    return new Intent().setClass(context, page).putExtra("from", "router");
  }

  private void send(Intent intent) {
    context.startActivity(intent);
  }
}
