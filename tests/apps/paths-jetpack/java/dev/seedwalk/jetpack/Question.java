package dev.seedwalk.jetpack;

import android.app.Dialog;
import android.content.Intent;
import android.os.Bundle;
import androidx.appcompat.app.AlertDialog;
import androidx.fragment.app.DialogFragment;

/** A dialog fragment. */
public final class Question extends DialogFragment {
  @Override
  public Dialog onCreateDialog(Bundle saved) {
    return new AlertDialog.Builder(requireContext())
        .setPositiveButton(
            "Red", (dialog, which) -> startActivity(new Intent(requireContext(), Red.class)))
        .create();
  }
}
