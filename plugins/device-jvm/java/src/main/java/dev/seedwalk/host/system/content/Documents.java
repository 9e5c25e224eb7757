package dev.seedwalk.host.system.content;

import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.FileUtils;
import android.os.Handler;
import android.os.Looper;
import android.provider.DocumentsContract;
import android.provider.DocumentsContract.Document;
import com.android.internal.content.FileSystemProvider;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.storage.Storage;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;

/** The shared storage as documents, with the ids that a phone gives them. */
public final class Documents extends FileSystemProvider {
  static final String AUTHORITY = DocumentsContract.EXTERNAL_STORAGE_PROVIDER_AUTHORITY;
  private static final String ROOT = "primary:";

  public static Uri uri(File file) {
    return DocumentsContract.buildDocumentUri(AUTHORITY, id(file));
  }

  static Uri treeUri(File folder) {
    return DocumentsContract.buildTreeDocumentUri(AUTHORITY, id(folder));
  }

  /** Makes an empty file with a name like {@code name} that is not yet taken. */
  static File create(File folder, String type, String name) throws IOException {
    folder.mkdirs();
    File file = FileUtils.buildUniqueFile(folder, type, FileUtils.buildValidFatFilename(name));
    file.createNewFile();
    return file;
  }

  @Override
  public boolean onCreate() {
    // The inherited set-up needs a looper, which the app's calling thread may lack.
    Reflect.set(this, "mHandler", new Handler(Looper.getMainLooper()));
    Reflect.set(
        this,
        "mDefaultProjection",
        new String[] {
          Document.COLUMN_DOCUMENT_ID,
          Document.COLUMN_MIME_TYPE,
          Document.COLUMN_DISPLAY_NAME,
          Document.COLUMN_LAST_MODIFIED,
          Document.COLUMN_FLAGS,
          Document.COLUMN_SIZE
        });
    return true;
  }

  @Override
  public Cursor queryRoots(String[] projection) {
    return new MatrixCursor(
        projection == null ? new String[] {DocumentsContract.Root.COLUMN_ROOT_ID} : projection);
  }

  @Override
  protected File getFileForDocId(String id, boolean visible) throws FileNotFoundException {
    File file = new File(Storage.SHARED, id.substring(id.indexOf(':') + 1));
    if (!file.exists()) {
      throw new FileNotFoundException("Missing file for " + id + " at " + file);
    }
    return file;
  }

  @Override
  protected String getDocIdForFile(File file) {
    return id(file);
  }

  @Override
  protected Uri buildNotificationUri(String id) {
    return DocumentsContract.buildChildDocumentsUri(AUTHORITY, id);
  }

  private static String id(File file) {
    return ROOT + file.getPath().substring(Storage.SHARED.length()).replaceFirst("^/", "");
  }
}
