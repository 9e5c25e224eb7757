package dev.seedwalk.system;

import static dev.seedwalk.system.App.refused;
import static dev.seedwalk.system.App.say;

import android.content.AsyncQueryHandler;
import android.content.ContentResolver;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.content.SharedPreferences;
import android.database.ContentObserver;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.ImageDecoder;
import android.media.ExifInterface;
import android.net.Uri;
import android.os.Environment;
import android.os.Handler;
import android.os.ParcelFileDescriptor;
import android.os.StatFs;
import android.provider.ContactsContract;
import android.provider.DocumentsContract;
import android.provider.MediaStore;
import android.provider.MediaStore.Images.Media;
import android.provider.OpenableColumns;
import android.util.Size;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URLConnection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks of files, databases, providers and pickers. */
final class Data {
  private Data() {}

  static void paths(MainActivity app) throws IOException {
    say(app.getFilesDir(), app.getCacheDir(), app.getDatabasePath("a.db"));
    say(Environment.getExternalStorageState(), app.getExternalFilesDir(null));
    say(
        new File("/sdcard/Download").getCanonicalPath(),
        new File("/data/data/" + app.getPackageName() + "/files").isDirectory());
    long free = new StatFs(app.getFilesDir().getPath()).getAvailableBytes();
    say(free > 0 && free == app.getFilesDir().getUsableSpace());
    say(URLConnection.guessContentTypeFromName("app.apk"));
    say(new File("relative").getAbsolutePath(), File.createTempFile("note", null).getParent());
  }

  /** Counts its own runs in a file, a preference and a database, and leaves a transaction open. */
  static void count(MainActivity app) throws IOException {
    File file = new File(Environment.getExternalStorageDirectory(), "Download/count");
    try (OutputStream out = new FileOutputStream(file, true)) {
      out.write(0);
    }
    SharedPreferences preferences = app.getPreferences(Context.MODE_PRIVATE);
    preferences.edit().putInt("count", preferences.getInt("count", 0) + 1).commit();
    SQLiteDatabase db = app.openOrCreateDatabase("a.db", Context.MODE_PRIVATE, null);
    db.execSQL("CREATE TABLE IF NOT EXISTS runs(n)");
    db.execSQL("INSERT INTO runs VALUES(1)");
    // Throws unless a cursor's window holds a row of a megabyte, as a phone's does.
    try (Cursor large = db.rawQuery("SELECT zeroblob(1 << 20)", null)) {
      large.moveToFirst();
      large.getBlob(0);
    }
    say(file.length(), preferences.getInt("count", 0), DatabaseUtils.queryNumEntries(db, "runs"));
    db.beginTransaction();
    db.execSQL("INSERT INTO runs VALUES(2)");
  }

  static void observe(MainActivity app) {
    ContentResolver resolver = app.getContentResolver();
    for (boolean descendants : new boolean[] {false, true}) {
      resolver.registerContentObserver(
          Notes.ROOT,
          descendants,
          new ContentObserver(new Handler()) {
            @Override
            public void onChange(boolean self, Uri uri) {
              say("changed", descendants, uri.getPath());
            }
          });
    }
    resolver.notifyChange(Uri.withAppendedPath(Notes.ROOT, "1"), null);
    say("notified");
  }

  static void queryLater(MainActivity app) {
    new AsyncQueryHandler(app.getContentResolver()) {
      @Override
      protected void onQueryComplete(int token, Object cookie, Cursor rows) {
        say("complete", rows.getCount());
      }
    }.startQuery(
        0,
        null,
        MediaStore.getMediaScannerUri(),
        new String[] {MediaStore.MEDIA_SCANNER_VOLUME},
        null,
        null,
        null);
    say("started");
  }

  static void pipe(MainActivity app) throws IOException {
    say(read(app, Uri.withAppendedPath(Notes.ROOT, "piped")));
    refused(() -> read(app, Uri.parse("content://nobody/1")));
  }

  static void media(MainActivity app) throws IOException {
    ContentValues values = new ContentValues();
    values.put(Media.DISPLAY_NAME, "mine");
    values.put(Media.MIME_TYPE, "image/png");
    Uri added = app.getContentResolver().insert(Media.EXTERNAL_CONTENT_URI, values);
    say(row(app, added, Media.DATA));
    try (OutputStream out = app.getContentResolver().openOutputStream(added)) {
      out.write(0);
    }
    try (Cursor rows =
        app.getContentResolver()
            .query(
                Media.EXTERNAL_CONTENT_URI,
                new String[] {Media._ID, Media.WIDTH},
                Media.BUCKET_DISPLAY_NAME + "=?",
                new String[] {"Camera"},
                Media.DATE_TAKEN + " DESC")) {
      while (rows.moveToNext()) {
        Uri uri = ContentUris.withAppendedId(Media.EXTERNAL_CONTENT_URI, rows.getLong(0));
        say(
            app.getContentResolver().getType(uri),
            Media.getBitmap(app.getContentResolver(), uri).getWidth() == rows.getInt(1));
      }
    }
    say(
        app.getContentResolver().delete(added, null, null),
        new File("/sdcard/Pictures/mine.png").exists());
  }

  static void pickImage(MainActivity app) {
    app.ask(
        Intent.createChooser(new Intent(Intent.ACTION_GET_CONTENT).setType("image/*"), null),
        data -> {
          ContentResolver resolver = app.getContentResolver();
          try (ParcelFileDescriptor file = resolver.openFileDescriptor(data.getData(), "r")) {
            int width = BitmapFactory.decodeFileDescriptor(file.getFileDescriptor()).getWidth();
            say(
                data.getScheme(),
                width
                    == ImageDecoder.decodeBitmap(
                            ImageDecoder.createSource(resolver, data.getData()))
                        .getWidth());
            say(resolver.loadThumbnail(data.getData(), new Size(64, 64), null).getWidth() < width);
          }
        });
  }

  static void export(MainActivity app) {
    app.ask(
        new Intent(Intent.ACTION_CREATE_DOCUMENT)
            .setType("text/plain")
            .putExtra(Intent.EXTRA_TITLE, "backup"),
        data -> {
          try (OutputStream out = app.getContentResolver().openOutputStream(data.getData())) {
            out.write("saved".getBytes());
          }
        });
  }

  static void open(MainActivity app) {
    app.ask(
        new Intent(Intent.ACTION_OPEN_DOCUMENT).setType("text/plain"),
        data ->
            say(
                row(app, data.getData(), OpenableColumns.DISPLAY_NAME, OpenableColumns.SIZE),
                read(app, data.getData())));
  }

  static void openUnknown(MainActivity app) {
    app.ask(new Intent(Intent.ACTION_OPEN_DOCUMENT).setType("application/x-unheard-of"), App::say);
  }

  static void pickPlace(MainActivity app) {
    app.ask(
        Intent.createChooser(new Intent(Intent.ACTION_PICK, Uri.parse("geo:0,0")), null), App::say);
  }

  static void folder(MainActivity app) {
    app.ask(
        new Intent(Intent.ACTION_OPEN_DOCUMENT_TREE),
        data -> {
          ContentResolver resolver = app.getContentResolver();
          resolver.takePersistableUriPermission(
              data.getData(), Intent.FLAG_GRANT_WRITE_URI_PERMISSION);
          Uri folder =
              DocumentsContract.buildDocumentUriUsingTree(
                  data.getData(), DocumentsContract.getTreeDocumentId(data.getData()));
          Uri made = DocumentsContract.createDocument(resolver, folder, "text/csv", "list");
          say(
              DocumentsContract.isDocumentUri(app, made),
              DocumentsContract.getDocumentId(made),
              resolver.getPersistedUriPermissions().size());
        });
  }

  static void photo(MainActivity app) {
    File file = new File(app.getFilesDir(), "photo.jpg");
    app.ask(
        new Intent(MediaStore.ACTION_IMAGE_CAPTURE)
            .putExtra(MediaStore.EXTRA_OUTPUT, Uri.withAppendedPath(Notes.ROOT, file.getName())),
        data ->
            say(
                BitmapFactory.decodeFile(file.getPath()) != null,
                new ExifInterface(file).getAttributeInt(ExifInterface.TAG_IMAGE_WIDTH, 0) > 0));
  }

  static void thumbnail(MainActivity app) {
    app.ask(
        new Intent(MediaStore.ACTION_IMAGE_CAPTURE),
        data -> say(data.getParcelableExtra("data", Bitmap.class).getWidth() > 0));
  }

  static void contact(MainActivity app) {
    refused(
        () ->
            row(
                app,
                ContactsContract.Contacts.CONTENT_URI,
                ContactsContract.Contacts.DISPLAY_NAME));
    app.ask(
        new Intent(Intent.ACTION_PICK, ContactsContract.CommonDataKinds.Phone.CONTENT_URI),
        data ->
            say(
                row(
                    app,
                    data.getData(),
                    ContactsContract.Contacts.DISPLAY_NAME,
                    ContactsContract.CommonDataKinds.Phone.NUMBER)));
  }

  private static String read(Context context, Uri uri) throws IOException {
    try (BufferedReader in =
        new BufferedReader(
            new InputStreamReader(context.getContentResolver().openInputStream(uri)))) {
      return in.readLine();
    }
  }

  private static List<String> row(Context context, Uri uri, String... columns) {
    try (Cursor rows = context.getContentResolver().query(uri, columns, null, null, null)) {
      rows.moveToFirst();
      return IntStream.range(0, columns.length)
          .mapToObj(rows::getString)
          .collect(Collectors.toList());
    }
  }
}
