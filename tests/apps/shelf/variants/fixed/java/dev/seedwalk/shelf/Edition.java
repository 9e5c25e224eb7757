package dev.seedwalk.shelf;

import android.app.AlertDialog;

/**
 * The second build without the crash.
 *
 * <p>The dialog is shown from another line than in the first build.
 */
final class Edition {
  static final boolean SECOND = true;
  static final boolean FIXED = true;
  static final boolean EXPORTS = true;

  private Edition() {}

  static void show(AlertDialog.Builder dialog) {
    dialog.show();
  }
}
