package dev.seedwalk.host.system.content;

import android.Manifest;
import android.app.PendingIntent;
import android.content.ContentProvider;
import android.content.ContentResolver;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.Intent;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.Handler;
import android.os.Looper;
import android.os.ParcelFileDescriptor;
import android.provider.MediaStore;
import android.provider.MediaStore.Files.FileColumns;
import android.provider.MediaStore.MediaColumns;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.host.system.storage.Storage;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The media store, over the shared storage. It scans that when it is first used. */
final class MediaProvider extends ContentProvider {
  private static final String NOTHING = "0";
  private static final Pattern PATH = Pattern.compile("/(\\w+)/(.*?)(?:/(\\d+))?/?");

  private Table table;

  /** What a URI names: a collection such as {@code images/media}, or one row of it. */
  private record Target(String volume, String collection, String id) {
    static Target of(Uri uri) {
      Matcher path = PATH.matcher(String.valueOf(uri.getPath()));
      return path.matches()
          ? new Target(path.group(1), path.group(2), path.group(3))
          : new Target("", "", null);
    }

    String kind() {
      return collection.split("/")[0].replace("images", "image");
    }

    String where() {
      String rows =
          switch (collection) {
            case "file" -> "1";
            case "downloads" -> MediaColumns.IS_DOWNLOAD;
            case "images/media",
                "images/thumbnails",
                "video/media",
                "audio/media",
                "audio/albums",
                "audio/artists" ->
                FileColumns.MEDIA_TYPE + "=" + MediaFiles.mediaType(kind());
            default -> NOTHING;
          };
      return volume.equals(MediaStore.VOLUME_INTERNAL) ? NOTHING : rows;
    }

    String whereRow() {
      return id == null ? where() : where() + " AND _id=" + id;
    }
  }

  @Override
  public boolean onCreate() {
    List<String> hidden =
        List.of(
            "format",
            "storage_id",
            "picasa_id",
            "name",
            "audio_id",
            "play_order",
            "playlist_id",
            "video_id",
            "_hash",
            "thumb_data");
    table =
        new Table(
            "media.db",
            hidden,
            FileColumns.class,
            MediaStore.Images.ImageColumns.class,
            MediaStore.Audio.AudioColumns.class,
            MediaStore.Video.VideoColumns.class,
            MediaStore.DownloadColumns.class);
    if (table.isFresh()) {
      MediaFiles.all().forEach(this::scan);
    }
    return true;
  }

  @Override
  public Cursor query(Uri uri, String[] projection, Bundle query, CancellationSignal signal) {
    if (projection != null && Target.of(uri).where().equals(NOTHING)) {
      return new MatrixCursor(projection);
    }
    Bundle given = query == null ? Bundle.EMPTY : query;
    String order = given.getString(ContentResolver.QUERY_ARG_SQL_SORT_ORDER);
    if (order == null && given.getStringArray(ContentResolver.QUERY_ARG_SORT_COLUMNS) != null) {
      order = ContentResolver.createSqlSortClause(given);
    }
    String limit = uri.getQueryParameter("limit");
    if (given.containsKey(ContentResolver.QUERY_ARG_LIMIT)) {
      limit =
          given.getInt(ContentResolver.QUERY_ARG_OFFSET)
              + ","
              + given.getInt(ContentResolver.QUERY_ARG_LIMIT);
    }
    Cursor rows =
        table.query(
            view(uri),
            projection,
            given.getString(ContentResolver.QUERY_ARG_SQL_SELECTION),
            given.getStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS),
            order,
            limit);
    rows.setNotificationUri(getContext().getContentResolver(), uri);
    return rows;
  }

  @Override
  public Cursor query(
      Uri uri, String[] projection, String selection, String[] arguments, String order) {
    return query(
        uri, projection, ContentResolver.createSqlQueryBundle(selection, arguments, order), null);
  }

  @Override
  public String getType(Uri uri) {
    Target target = Target.of(uri);
    if (target.id == null) {
      return "vnd.android.cursor.dir/" + target.kind();
    }
    return table.column(MediaColumns.MIME_TYPE, target.whereRow(), null).stream()
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  @Override
  public Uri insert(Uri uri, ContentValues given) {
    Target target = Target.of(uri);
    ContentValues values = given == null ? new ContentValues() : given;
    if (target.where().equals(NOTHING) && !target.collection.endsWith("/media")) {
      Server.limit("the media store keeps no " + target.collection);
      return ContentUris.withAppendedId(uri, 1);
    }
    String path = values.getAsString(MediaColumns.DATA);
    File file = path == null ? newFile(target, values) : new File(path).getAbsoluteFile();
    ContentValues row = MediaFiles.describe(file);
    row.putAll(values);
    row.put(MediaColumns.DISPLAY_NAME, file.getName());
    row.put(MediaColumns.OWNER_PACKAGE_NAME, Server.packageName());
    if (target.collection.endsWith("/media")) {
      row.put(FileColumns.MEDIA_TYPE, MediaFiles.mediaType(target.kind()));
    }
    table.delete("1", MediaColumns.DATA + "=?", new String[] {file.getPath()});
    long id = table.insert(row);
    changed(1);
    return Uri.parse("content://media/external/" + target.collection + "/" + id);
  }

  @Override
  public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
    return changed(table.update(values, Target.of(uri).whereRow(), selection, arguments));
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    Target target = Target.of(uri);
    if (target.collection.endsWith("thumbnails")) {
      return 0;
    }
    table
        .column(MediaColumns.DATA, target.whereRow(), selection, arguments)
        .forEach(path -> new File(String.valueOf(path)).delete());
    return changed(table.delete(target.whereRow(), selection, arguments));
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    Target target = Target.of(uri);
    List<String> paths =
        target.id == null ? List.of() : table.column(MediaColumns.DATA, target.whereRow(), null);
    if (paths.isEmpty()) {
      throw new FileNotFoundException("No item at " + uri);
    }
    File file = new File(paths.get(0));
    if (mode.equals("r")) {
      return ParcelFileDescriptor.open(file, ParcelFileDescriptor.MODE_READ_ONLY);
    }
    file.getParentFile().mkdirs();
    try {
      return ParcelFileDescriptor.open(
          file,
          ParcelFileDescriptor.parseMode(mode),
          new Handler(Looper.getMainLooper()),
          error -> measure(file, target));
    } catch (IOException e) {
      throw new FileNotFoundException(e.getMessage());
    }
  }

  /** Updates what depends on a file's content, once the app has written it. */
  private void measure(File file, Target target) {
    ContentValues row = MediaFiles.describe(file);
    row.keySet()
        .retainAll(
            List.of(
                MediaColumns.SIZE, MediaColumns.WIDTH, MediaColumns.HEIGHT, MediaColumns.DURATION));
    changed(table.update(row, target.whereRow(), null, null));
  }

  @Override
  public Bundle call(String method, String argument, Bundle extras) {
    Bundle result = new Bundle();
    switch (method) {
      case MediaStore.SCAN_FILE_CALL ->
          result.putParcelable(Intent.EXTRA_STREAM, scan(new File(argument)));
      case MediaStore.GET_VERSION_CALL -> result.putString(Intent.EXTRA_TEXT, "1");
      case MediaStore.GET_GENERATION_CALL -> result.putLong(Intent.EXTRA_INDEX, 1);
      case MediaStore.CREATE_WRITE_REQUEST_CALL,
          MediaStore.CREATE_DELETE_REQUEST_CALL,
          MediaStore.CREATE_TRASH_REQUEST_CALL,
          MediaStore.CREATE_FAVORITE_REQUEST_CALL -> {
        Intent ask =
            new Intent(Pickers.ACTION_CONFIRM_MEDIA).setIdentifier(method).putExtras(extras);
        int flags = PendingIntent.FLAG_IMMUTABLE | PendingIntent.FLAG_UPDATE_CURRENT;
        result.putParcelable(
            MediaStore.EXTRA_RESULT, PendingIntent.getActivity(getContext(), 0, ask, flags));
      }
      default -> Server.limit("the media store does not answer " + method);
    }
    return result;
  }

  /** Brings a file's row up to date, and gives its URI, or null if there is no such file. */
  Uri scan(File file) {
    String byPath = MediaColumns.DATA + "=?";
    String[] path = {file.getPath()};
    if (!file.isFile()) {
      changed(table.delete("1", byPath, path));
      return null;
    }
    ContentValues row = MediaFiles.describe(file);
    if (table.update(row, "1", byPath, path) == 0) {
      table.insert(row);
    }
    changed(1);
    String kind = row.getAsString(MediaColumns.MIME_TYPE).split("/")[0];
    String collection =
        MediaFiles.mediaType(kind) == FileColumns.MEDIA_TYPE_NONE
            ? "file"
            : kind.replace("image", "images") + "/media";
    return Uri.parse(
        "content://media/external/"
            + collection
            + "/"
            + table.column("_id", "1", byPath, path).get(0));
  }

  private String view(Uri uri) {
    Target target = Target.of(uri);
    String where = target.where();
    if (!Permissions.isGranted(Manifest.permission.READ_MEDIA_IMAGES)
        && !Permissions.isGranted(Manifest.permission.READ_MEDIA_AUDIO)
        && !Server.records().pickedUris.contains(uri)) {
      where += " AND " + MediaColumns.OWNER_PACKAGE_NAME + " IS NOT NULL";
    }
    String counts =
        "count(*) AS numsongs,count(*) AS number_of_tracks,1 AS number_of_albums,NULL AS"
            + " album_art,NULL AS minyear,NULL AS maxyear,";
    String view =
        switch (target.collection) {
          case "audio/albums" -> table.rowsWithId("album_id", counts, where + " GROUP BY album_id");
          case "audio/artists" ->
              table.rowsWithId("artist_id", counts, where + " GROUP BY artist_id");
          case "images/thumbnails", "video/thumbnails" ->
              table.rowsWithId("_id", "_id AS image_id,1 AS kind,", where);
          default -> Table.rows(where);
        };
    return target.id == null ? view : "SELECT * FROM (" + view + ") WHERE _id=" + target.id;
  }

  private File newFile(Target target, ContentValues values) {
    String folder = values.getAsString(MediaColumns.RELATIVE_PATH);
    if (folder == null) {
      folder =
          Map.of("image", "Pictures", "audio", "Music", "video", "Movies")
              .getOrDefault(target.kind(), "Download");
    }
    String name =
        Objects.requireNonNullElse(values.getAsString(MediaColumns.DISPLAY_NAME), "untitled");
    String usual =
        Map.of("image", "image/jpeg", "audio", "audio/mpeg", "video", "video/mp4")
            .getOrDefault(target.kind(), ContentResolver.MIME_TYPE_DEFAULT);
    String type =
        Objects.requireNonNullElse(
            values.getAsString(MediaColumns.MIME_TYPE),
            name.contains(".") ? ContentResolver.MIME_TYPE_DEFAULT : usual);
    try {
      return Documents.create(new File(Storage.SHARED, folder), type, name);
    } catch (IOException e) {
      throw new IllegalStateException("Failed to build unique file: " + name, e);
    }
  }

  private int changed(int rows) {
    if (rows > 0) {
      getContext().getContentResolver().notifyChange(MediaStore.AUTHORITY_URI, null);
    }
    return rows;
  }
}
