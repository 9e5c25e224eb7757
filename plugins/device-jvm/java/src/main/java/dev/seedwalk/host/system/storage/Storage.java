package dev.seedwalk.host.system.storage;

import android.Manifest;
import android.content.pm.ApplicationInfo;
import android.os.Build;
import android.os.Environment;
import android.os.Process;
import android.os.UserHandle;
import android.os.storage.StorageManager;
import android.os.storage.StorageVolume;
import android.system.ErrnoException;
import android.system.OsConstants;
import android.system.StructStatVfs;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import dev.seedwalk.jdk.DevicePaths;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The phone's files. They lie in the JVM's scratch folder, and appear at Android's paths. */
public final class Storage {
  public static final String SHARED = "/storage/emulated/0";
  private static final long FREE_BYTES = 8L << 30;
  private static final List<String> STANDARD_FOLDERS =
      List.of(
          "Alarms",
          "DCIM",
          "Documents",
          "Download",
          "Movies",
          "Music",
          "Notifications",
          "Pictures",
          "Podcasts",
          "Ringtones");

  /** Holds what the app can change. */
  private final Path root;

  private FileTree fresh;
  private FileTree latest;

  /** Mounts the storage, and tells the app's manifest where its folders are. */
  public Storage() throws IOException {
    Path scratch = Path.of(System.getProperty("seedwalk.scratch"), "phone");
    root = Files.createDirectories(scratch.resolve("files"));
    for (String path :
        List.of("/storage/emulated", "/data/user/0", "/data/user_de/0", "/data/system")) {
      DevicePaths.mount(path, root.resolve(path.substring(1)));
    }
    for (String parent : List.of("/storage", "/data")) {
      // The JVM's own files may lie under a folder of this name.
      if (!new File(parent).exists()) {
        DevicePaths.mount(parent, root.resolve(parent.substring(1)));
      }
    }
    for (String link : List.of("/sdcard", "/mnt/sdcard", "/storage/self/primary")) {
      DevicePaths.alias(link, SHARED);
    }
    DevicePaths.alias("/data/data", "/data/user/0");
    KernelFiles.mount(scratch.resolve("kernel"));
    ApplicationInfo app = Server.app().applicationInfo;
    app.uid = Process.myUid();
    app.dataDir = "/data/user/0/" + app.packageName;
    app.credentialProtectedDataDir = app.dataDir;
    app.deviceProtectedDataDir = "/data/user_de/0/" + app.packageName;
    app.nativeLibraryDir = "/data/app/" + app.packageName + "/lib/arm64";
    app.storageUuid = StorageManager.UUID_DEFAULT;
  }

  /** Leaves only the standard folders and the samples. */
  public void wipe() throws IOException {
    if (fresh != null) {
      restore(fresh);
      return;
    }
    restore(new FileTree());
    ApplicationInfo app = Server.app().applicationInfo;
    for (String folder :
        List.of(
            app.dataDir + "/cache",
            app.deviceProtectedDataDir,
            "/data/system",
            SHARED + "/Android/data")) {
      new File(folder).mkdirs();
    }
    STANDARD_FOLDERS.forEach(name -> new File(SHARED, name).mkdirs());
    Samples.write(new File(SHARED));
    Preloaded.write();
    fresh = save();
    restore(fresh);
  }

  public FileTree save() throws IOException {
    latest = FileTree.read(root, latest);
    return latest;
  }

  public void restore(FileTree saved) throws IOException {
    saved.write(root);
  }

  public StorageVolume[] getVolumeList() {
    File path = new File(SHARED);
    return new StorageVolume[] {
      new StorageVolume(
          "emulated;0",
          path,
          path,
          "Internal shared storage",
          true,
          false,
          true,
          false,
          false,
          0,
          UserHandle.SYSTEM,
          StorageManager.UUID_DEFAULT,
          null,
          Environment.MEDIA_MOUNTED)
    };
  }

  public void mkdirs(String packageName, String path) {
    new File(path).mkdirs();
  }

  public long getAllocatableBytes() {
    return FREE_BYTES;
  }

  public long getCacheQuotaBytes() {
    return FREE_BYTES / 128;
  }

  /** The same on every machine, so that runs repeat. */
  @Patch("libcore.io.Linux")
  static StructStatVfs statvfs(Object os, String path) throws ErrnoException {
    if (!new File(path).exists() && !path.matches("/(data|system|cache)?/?")) {
      throw new ErrnoException("statvfs", OsConstants.ENOENT);
    }
    long block = 4096;
    long free = FREE_BYTES / block;
    return new StructStatVfs(block, block, 2 * free, free, free, free, free, free, 0, 0, 255);
  }

  /** Apps that ask for all files have them, and no others. */
  @Patch("android.os.Environment")
  static boolean isExternalStorageManager() {
    return Permissions.isGranted(Manifest.permission.MANAGE_EXTERNAL_STORAGE);
  }

  /** The shared storage is never scoped here. */
  @Patch("android.os.Environment")
  static boolean isExternalStorageLegacy() {
    return Server.targetSdk() < Build.VERSION_CODES.R;
  }
}
