package dev.seedwalk.shelf;

import android.app.AlertDialog;

/** The first build. */
final class Edition {
  static final boolean SECOND = false;
  static final boolean FIXED = false;
  static final boolean EXPORTS = true;

  private Edition() {}

  static void show(AlertDialog.Builder dialog) {
    dialog.show();
  }
}
