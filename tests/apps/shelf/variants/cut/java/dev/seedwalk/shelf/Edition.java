package dev.seedwalk.shelf;

import android.app.AlertDialog;

/**
 * The second build without the Export button.
 *
 * <p>The dialog is shown from another line than in the first build.
 */
final class Edition {
  static final boolean SECOND = true;
  static final boolean FIXED = false;
  static final boolean EXPORTS = false;

  private Edition() {}

  static void show(AlertDialog.Builder dialog) {
    dialog.show();
  }
}
