package dev.seedwalk.host.system.content;

import android.app.Activity;
import android.app.Instrumentation.ActivityResult;
import android.content.ClipData;
import android.content.ClipDescription;
import android.content.ContentResolver;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.graphics.Bitmap;
import android.media.RingtoneManager;
import android.net.Uri;
import android.os.Environment;
import android.provider.ContactsContract;
import android.provider.MediaStore;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.OtherApps;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.host.system.storage.Samples;
import dev.seedwalk.host.system.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a user would choose in the other apps that an app asks for something. */
public final class Pickers {
  /** The system's dialog that asks whether the app may change or delete media. */
  static final String ACTION_CONFIRM_MEDIA = "android.provider.action.CONFIRM_MEDIA_REQUEST";

  private static final File DOCUMENTS = new File(Storage.SHARED, Environment.DIRECTORY_DOCUMENTS);

  private Pickers() {}

  /** The result of another app's activity; null if the user comes back with nothing. */
  public static ActivityResult answer(Intent intent) throws IOException {
    return switch (String.valueOf(intent.getAction())) {
      case Intent.ACTION_CHOOSER -> {
        Intent target = intent.getParcelableExtra(Intent.EXTRA_INTENT, Intent.class);
        boolean offered =
            target != null
                && !OtherApps.resolve(target, target.resolveType(Server.context())).isEmpty();
        yield offered ? answer(target) : null;
      }
      case PackageManager.ACTION_REQUEST_PERMISSIONS -> ok(Permissions.answer(intent));
      case Intent.ACTION_OPEN_DOCUMENT -> picked(intent, newest(intent).map(Documents::uri));
      case Intent.ACTION_OPEN_DOCUMENT_TREE ->
          picked(intent, Optional.of(Documents.treeUri(DOCUMENTS)));
      case Intent.ACTION_CREATE_DOCUMENT ->
          picked(intent, Optional.of(Documents.uri(create(intent))));
      case Intent.ACTION_GET_CONTENT, Intent.ACTION_PICK, MediaStore.ACTION_PICK_IMAGES ->
          picked(intent, content(intent));
      case MediaStore.ACTION_IMAGE_CAPTURE, MediaStore.ACTION_IMAGE_CAPTURE_SECURE ->
          takePhoto(intent);
      case MediaStore.Audio.Media.RECORD_SOUND_ACTION ->
          picked(intent, media(new File(Samples.RINGTONE)));
      case RingtoneManager.ACTION_RINGTONE_PICKER ->
          ok(
              new Intent()
                  .putExtra(
                      RingtoneManager.EXTRA_RINGTONE_PICKED_URI,
                      media(new File(Samples.RINGTONE)).orElse(null)));
      case ACTION_CONFIRM_MEDIA -> confirm(intent);
      default -> null;
    };
  }

  private static ActivityResult ok(Intent data) {
    return new ActivityResult(Activity.RESULT_OK, data);
  }

  private static ActivityResult picked(Intent request, Optional<Uri> choice) {
    if (choice.isEmpty()) {
      return null;
    }
    Server.records().pickedUris.add(choice.get());
    Intent data = new Intent().setData(choice.get());
    data.addFlags(
        Intent.FLAG_GRANT_READ_URI_PERMISSION
            | Intent.FLAG_GRANT_WRITE_URI_PERMISSION
            | Intent.FLAG_GRANT_PERSISTABLE_URI_PERMISSION);
    if (request.getBooleanExtra(Intent.EXTRA_ALLOW_MULTIPLE, false)
        || request.hasExtra(MediaStore.EXTRA_PICK_IMAGES_MAX)) {
      data.setClipData(ClipData.newRawUri(null, choice.get()));
    }
    return ok(data);
  }

  private static Optional<Uri> content(Intent intent) {
    String type = types(intent).get(0);
    if (type.startsWith("vnd.android.cursor.")) {
      return Optional.ofNullable(
          ((ContactsProvider) SystemProviders.get(ContactsContract.AUTHORITY)).pick(type));
    }
    // Galleries answer with the media store's URIs, and the file picker with documents.
    return newest(intent)
        .flatMap(
            file ->
                MediaFiles.mediaType(MediaFiles.mimeType(file)) == 0
                    ? Optional.of(Documents.uri(file))
                    : media(file));
  }

  private static Optional<Uri> media(File file) {
    return Optional.ofNullable(
        ((MediaProvider) SystemProviders.get(MediaStore.AUTHORITY)).scan(file));
  }

  /** The newest file that fits, so that what an app has exported is what it then imports. */
  private static Optional<File> newest(Intent intent) {
    List<String> types = types(intent);
    return MediaFiles.all().stream()
        .filter(file -> file.length() > 0)
        .filter(
            file ->
                types.stream()
                    .anyMatch(
                        type -> ClipDescription.compareMimeTypes(MediaFiles.mimeType(file), type)))
        .max(Comparator.comparingLong(File::lastModified));
  }

  private static List<String> types(Intent intent) {
    String[] listed = intent.getStringArrayExtra(Intent.EXTRA_MIME_TYPES);
    if (listed != null && listed.length > 0) {
      return Stream.of(listed).map(String::valueOf).toList();
    }
    // Only the photo picker resolves without a type.
    String type = Objects.requireNonNullElse(intent.resolveType(Server.context()), "image/*");
    return List.of(type.replaceFirst("vnd.android.cursor.dir/(image|audio|video)", "$1/*"));
  }

  private static File create(Intent intent) throws IOException {
    String type = String.valueOf(intent.getType());
    String name = Objects.requireNonNullElse(intent.getStringExtra(Intent.EXTRA_TITLE), "untitled");
    return Documents.create(
        DOCUMENTS, type.contains("*") ? ContentResolver.MIME_TYPE_DEFAULT : type, name);
  }

  /** A full picture at the URI that the app gave, or else a small one in the result. */
  private static ActivityResult takePhoto(Intent intent) throws IOException {
    Uri output = intent.getParcelableExtra(MediaStore.EXTRA_OUTPUT, Uri.class);
    if (output == null) {
      return ok(
          new Intent("inline-data")
              .putExtra("data", Bitmap.createScaledBitmap(Samples.photo(), 160, 120, true)));
    }
    try (OutputStream file = Server.context().getContentResolver().openOutputStream(output)) {
      file.write(Samples.encode(Samples.photo(), Bitmap.CompressFormat.JPEG));
    }
    return ok(null);
  }

  private static ActivityResult confirm(Intent intent) {
    ClipData items = intent.getParcelableExtra(MediaStore.EXTRA_CLIP_DATA, ClipData.class);
    for (int i = 0;
        MediaStore.CREATE_DELETE_REQUEST_CALL.equals(intent.getIdentifier())
            && i < items.getItemCount();
        i++) {
      SystemProviders.get(MediaStore.AUTHORITY).delete(items.getItemAt(i).getUri(), null, null);
    }
    return ok(null);
  }
}
