package dev.seedwalk.doors;

import static dev.seedwalk.doors.MainActivity.say;

import android.app.Activity;
import android.content.Intent;
import android.graphics.BitmapFactory;
import android.net.Uri;
import android.os.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Scanner;

/** Says what it was given. */
public final class Viewer extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Intent intent = getIntent();
    switch (intent.getAction()) {
      case Intent.ACTION_VIEW -> say(intent.getData());
      case Intent.ACTION_EDIT -> say(new Scanner(open(intent.getData())).nextLine());
      case Intent.ACTION_PROCESS_TEXT ->
          say(intent.getCharSequenceExtra(Intent.EXTRA_PROCESS_TEXT), getCallingPackage() != null);
      case Intent.ACTION_SEND_MULTIPLE -> {
        for (Uri uri : intent.getParcelableArrayListExtra(Intent.EXTRA_STREAM, Uri.class)) {
          say(
              BitmapFactory.decodeStream(open(uri)).getWidth(),
              intent.getClipData().getItemCount());
        }
      }
      default -> say(intent.getAction(), intent.getIntExtra("note", 0));
    }
  }

  private InputStream open(Uri uri) {
    try {
      return getContentResolver().openInputStream(uri);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
