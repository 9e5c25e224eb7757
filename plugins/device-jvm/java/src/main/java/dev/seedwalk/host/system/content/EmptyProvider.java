package dev.seedwalk.host.system.content;

import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.provider.BaseColumns;
import android.provider.CalendarContract;
import dev.seedwalk.host.system.Server;

/** A provider with no rows, such as the calendar of a phone that has no account. */
class EmptyProvider extends ContentProvider {
  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Cursor query(
      Uri uri, String[] projection, String selection, String[] arguments, String order) {
    if (projection == null) {
      Server.limit("the columns of " + uri + " are not known here");
    }
    return new MatrixCursor(projection == null ? new String[] {BaseColumns._ID} : projection);
  }

  @Override
  public String getType(Uri uri) {
    if (!CalendarContract.AUTHORITY.equals(uri.getAuthority())) {
      return null;
    }
    String path = String.valueOf(uri.getPath());
    return path.startsWith("/time")
        ? "time/epoch"
        : "vnd.android.cursor." + (path.matches(".*/\\d+") ? "item" : "dir") + "/event";
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    Server.limit("rows added to " + uri + " are not kept");
    return ContentUris.withAppendedId(uri, 1);
  }

  @Override
  public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
    return 0;
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    return 0;
  }
}
