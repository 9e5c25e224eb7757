package dev.seedwalk.host.system.content;

import android.content.ContentResolver;
import android.content.ContentValues;
import android.graphics.BitmapFactory;
import android.provider.MediaStore;
import android.provider.MediaStore.Audio.AudioColumns;
import android.provider.MediaStore.Files.FileColumns;
import android.provider.MediaStore.MediaColumns;
import android.webkit.MimeTypeMap;
import dev.seedwalk.host.system.storage.Samples;
import dev.seedwalk.host.system.storage.Storage;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The media scanner: what the media store says of a file. */
public final class MediaFiles {
  private MediaFiles() {}

  public static String mimeType(File file) {
    return Objects.requireNonNullElse(
        typeOfName(file.getName()), ContentResolver.MIME_TYPE_DEFAULT);
  }

  /** Android's type for a file's name, or null. The JDK's own table knows far fewer. */
  public static String typeOfName(String name) {
    String extension = name.substring(name.lastIndexOf('.') + 1);
    return MimeTypeMap.getSingleton().getMimeTypeFromExtension(extension.toLowerCase(Locale.ROOT));
  }

  /** The shared storage's files, by name, without hidden ones and those private to apps. */
  static List<File> all() {
    List<File> found = new ArrayList<>();
    collect(new File(Storage.SHARED), found);
    return found;
  }

  static ContentValues describe(File file) {
    String type = mimeType(file);
    String folder = file.getParent();
    ContentValues row = new ContentValues();
    row.put(MediaColumns.DATA, file.getPath());
    row.put(MediaColumns.DISPLAY_NAME, file.getName());
    row.put(MediaColumns.TITLE, file.getName().replaceFirst("\\.[^.]*$", ""));
    row.put(MediaColumns.MIME_TYPE, type);
    row.put(MediaColumns.SIZE, file.length());
    row.put(MediaColumns.DATE_ADDED, file.lastModified() / 1000);
    row.put(MediaColumns.DATE_MODIFIED, file.lastModified() / 1000);
    row.put(MediaColumns.DATE_TAKEN, file.lastModified());
    row.put(MediaColumns.BUCKET_ID, folder.toLowerCase(Locale.ROOT).hashCode());
    row.put(MediaColumns.BUCKET_DISPLAY_NAME, file.getParentFile().getName());
    row.put(MediaColumns.RELATIVE_PATH, (folder + "/").replace(Storage.SHARED + "/", ""));
    row.put(MediaColumns.VOLUME_NAME, MediaStore.VOLUME_EXTERNAL_PRIMARY);
    for (String flag :
        List.of(
            MediaColumns.IS_PENDING,
            MediaColumns.IS_TRASHED,
            MediaColumns.IS_FAVORITE,
            MediaColumns.IS_DRM,
            MediaColumns.ORIENTATION)) {
      row.put(flag, 0);
    }
    row.put(MediaColumns.IS_DOWNLOAD, folder.endsWith("/Download"));
    row.put(FileColumns.MEDIA_TYPE, mediaType(type));
    if (type.startsWith("image/")) {
      BitmapFactory.Options bounds = new BitmapFactory.Options();
      bounds.inJustDecodeBounds = true;
      BitmapFactory.decodeFile(file.getPath(), bounds);
      row.put(MediaColumns.WIDTH, bounds.outWidth);
      row.put(MediaColumns.HEIGHT, bounds.outHeight);
    } else if (type.startsWith("audio/")) {
      describeSound(row, file);
    }
    return row;
  }

  static int mediaType(String mimeType) {
    return switch (mimeType.split("/")[0]) {
      case "image" -> FileColumns.MEDIA_TYPE_IMAGE;
      case "audio" -> FileColumns.MEDIA_TYPE_AUDIO;
      case "video" -> FileColumns.MEDIA_TYPE_VIDEO;
      default -> FileColumns.MEDIA_TYPE_NONE;
    };
  }

  private static void describeSound(ContentValues row, File file) {
    boolean tone = file.getParent().endsWith("/Ringtones");
    row.put(MediaColumns.DURATION, Samples.durationMillis(file.length()));
    row.put(MediaColumns.ARTIST, MediaStore.UNKNOWN_STRING);
    row.put(MediaColumns.ALBUM, file.getParentFile().getName());
    row.put(AudioColumns.TITLE_KEY, row.getAsString(MediaColumns.TITLE));
    row.put(AudioColumns.ARTIST_KEY, MediaStore.UNKNOWN_STRING);
    row.put(AudioColumns.ALBUM_KEY, file.getParentFile().getName());
    row.put(AudioColumns.ARTIST_ID, 1);
    row.put(AudioColumns.ALBUM_ID, file.getParent().hashCode() & 0xffff);
    row.put(AudioColumns.TRACK, 1);
    row.put(AudioColumns.IS_MUSIC, !tone);
    row.put(AudioColumns.IS_RINGTONE, tone);
    row.put(AudioColumns.IS_ALARM, tone);
    row.put(AudioColumns.IS_NOTIFICATION, tone);
    row.put(AudioColumns.IS_PODCAST, false);
    row.put(AudioColumns.IS_AUDIOBOOK, false);
  }

  private static void collect(File folder, List<File> found) {
    for (File file : Stream.ofNullable(folder.listFiles()).flatMap(Stream::of).sorted().toList()) {
      if (file.getName().startsWith(".") || file.getPath().equals(Storage.SHARED + "/Android")) {
        continue;
      }
      if (file.isDirectory()) {
        collect(file, found);
      } else {
        found.add(file);
      }
    }
  }
}
