package dev.seedwalk.system;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A provider that hands out the app's files. */
public final class Notes extends ContentProvider {
  static final Uri ROOT = Uri.parse("content://dev.seedwalk.system.notes");

  @Override
  public boolean onCreate() {
    App.say("provider");
    return true;
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    if (uri.getPath().equals("/piped")) {
      return openPipeHelper(uri, "text/plain", null, "through a pipe", Notes::pour);
    }
    return ParcelFileDescriptor.open(
        new File(getContext().getFilesDir(), uri.getPath()), ParcelFileDescriptor.parseMode(mode));
  }

  private static void pour(
      ParcelFileDescriptor pipe, Uri uri, String type, Bundle options, String text) {
    try (OutputStream out = new FileOutputStream(pipe.getFileDescriptor())) {
      out.write(text.getBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] arguments, String order) {
    return null;
  }

  @Override
  public String getType(Uri uri) {
    return "text/plain";
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    return null;
  }

  @Override
  public int delete(Uri uri, String where, String[] arguments) {
    return 0;
  }

  @Override
  public int update(Uri uri, ContentValues values, String where, String[] arguments) {
    return 0;
  }
}
