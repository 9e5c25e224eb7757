package dev.seedwalk.host.system.storage;

import android.os.CancellationSignal;
import android.os.FileUtils;
import android.os.Handler;
import android.os.ParcelFileDescriptor;
import android.os.Process;
import android.os.SystemClock;
import android.system.ErrnoException;
import android.system.OsConstants;
import android.system.StructStat;
import android.system.StructTimespec;
import android.system.StructUtsname;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.jdk.DeviceClock;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;

/** The system calls behind {@code android.system.Os} and {@code ParcelFileDescriptor}. */
public final class Posix {
  private static final String LINUX = "libcore.io.Linux";
  private static final Set<FileDescriptor> OPEN = new LinkedHashSet<>();

  private static final String STREAM = "android.os.ParcelFileDescriptor$AutoCloseInputStream";

  /** The writing end of each pipe, by its reading end. */
  private static final Map<FileDescriptor, FileDescriptor> PIPES = new WeakHashMap<>();

  private interface Call<T> {
    T run() throws IOException;
  }

  private Posix() {}

  /** Closes the descriptors of a process that has ended. */
  public static void closeAll() {
    List.copyOf(OPEN).forEach(Posix::closeAndSignalBlockedThreads);
  }

  @Patch(LINUX)
  static FileDescriptor open(Object os, String path, int flags, int mode) throws ErrnoException {
    File file = new File(path);
    if (file.exists() ? (flags & OsConstants.O_EXCL) != 0 : (flags & OsConstants.O_CREAT) == 0) {
      throw new ErrnoException("open", file.exists() ? OsConstants.EEXIST : OsConstants.ENOENT);
    }
    boolean writes = (flags & OsConstants.O_ACCMODE) != OsConstants.O_RDONLY;
    return call(
        "open",
        () -> {
          try (RandomAccessFile opened =
              new RandomAccessFile(file, writes || !file.exists() ? "rw" : "r")) {
            if ((flags & OsConstants.O_TRUNC) != 0) {
              opened.setLength(0);
            }
            opened.seek((flags & OsConstants.O_APPEND) != 0 ? opened.length() : 0);
            if (writes) {
              file.setLastModified(DeviceClock.wallMillis());
            }
            return dup(os, opened.getFD());
          }
        });
  }

  @Patch(LINUX)
  static FileDescriptor dup(Object os, FileDescriptor old) throws IOException {
    if (!old.valid()) {
      throw new IOException("Bad file descriptor");
    }
    FileDescriptor fresh = new FileDescriptor();
    try {
      Class<?> system = Reflect.type("sun.nio.fs.UnixNativeDispatcher");
      Reflect.set(fresh, "fd", Reflect.callStatic(system, "dup", Reflect.<Integer>get(old, "fd")));
    } catch (Exception e) {
      throw new IOException("dup failed: " + e.getMessage());
    }
    OPEN.add(fresh);
    return fresh;
  }

  @Patch(value = "android.os.ParcelFileDescriptor", method = "dup")
  static ParcelFileDescriptor duplicate(FileDescriptor old) throws IOException {
    return new ParcelFileDescriptor(dup(null, old));
  }

  @Patch("libcore.io.IoBridge")
  static void closeAndSignalBlockedThreads(FileDescriptor descriptor) {
    if (descriptor != null) {
      OPEN.remove(descriptor);
      Reflect.call(descriptor, "close");
    }
  }

  @Patch("libcore.io.BlockGuardOs")
  static void close(Object os, FileDescriptor descriptor) {
    closeAndSignalBlockedThreads(descriptor);
  }

  @Patch(LINUX)
  static FileDescriptor[] pipe2(Object os, int flags) throws ErrnoException {
    return call(
        "pipe2",
        () -> {
          Pipe pipe = Pipe.open();
          try (Pipe.SourceChannel source = pipe.source();
              Pipe.SinkChannel sink = pipe.sink()) {
            FileDescriptor[] ends = {
              dup(os, Reflect.get(source, "fd")), dup(os, Reflect.get(sink, "fd"))
            };
            PIPES.put(ends[0], ends[1]);
            return ends;
          }
        });
  }

  @Patch(value = STREAM, method = "read")
  static int readByte(MethodHandle real, FileInputStream self) throws Throwable {
    awaitWriter(self.getFD());
    return (int) real.invoke(self);
  }

  @Patch(value = STREAM, method = "read")
  static int readAll(MethodHandle real, FileInputStream self, byte[] bytes) throws Throwable {
    awaitWriter(self.getFD());
    return (int) real.invoke(self, bytes);
  }

  @Patch(value = STREAM, method = "read")
  static int readSome(MethodHandle real, FileInputStream self, byte[] bytes, int offset, int count)
      throws Throwable {
    awaitWriter(self.getFD());
    return (int) real.invoke(self, bytes, offset, count);
  }

  /** Waits on the device's clock, since waiting in the kernel would not repeat from run to run. */
  private static void awaitWriter(FileDescriptor reader) throws IOException {
    FileDescriptor writer = PIPES.get(reader);
    while (writer != null && writer.valid() && new FileInputStream(reader).available() == 0) {
      SystemClock.sleep(1);
    }
  }

  /** The real one reports errors over a pair of sockets, which the sandbox does not allow. */
  @Patch("android.os.ParcelFileDescriptor")
  static ParcelFileDescriptor[] createReliablePipe() throws IOException {
    return ParcelFileDescriptor.createPipe();
  }

  /** A leaked descriptor closes with its process, and not whenever the JVM collects garbage. */
  @Patch(value = "android.os.ParcelFileDescriptor", method = "finalize")
  static void leak() {}

  /** As for {@link #createReliablePipe}. */
  @Patch("android.os.ParcelFileDescriptor")
  static ParcelFileDescriptor fromFd(
      FileDescriptor descriptor, Handler handler, ParcelFileDescriptor.OnCloseListener listener) {
    return new ParcelFileDescriptor(descriptor) {
      @Override
      public void releaseResources() {
        handler.post(() -> listener.onClose(null));
      }
    };
  }

  @Patch(LINUX)
  static StructStat stat(Object os, String path) throws ErrnoException {
    File file = new File(path);
    if (!file.exists()) {
      throw new ErrnoException("stat", OsConstants.ENOENT);
    }
    return status(
        file.isDirectory() ? OsConstants.S_IFDIR | OsConstants.S_IRWXU : OsConstants.S_IFREG,
        file.length(),
        file.lastModified());
  }

  @Patch(LINUX)
  static StructStat lstat(Object os, String path) throws ErrnoException {
    return stat(os, path);
  }

  @Patch(LINUX)
  static StructStat fstat(Object os, FileDescriptor descriptor) throws ErrnoException {
    try {
      lseek(os, descriptor, 0, OsConstants.SEEK_CUR);
    } catch (ErrnoException e) {
      return status(OsConstants.S_IFIFO, 0, 0);
    }
    return status(OsConstants.S_IFREG, call("fstat", () -> channel(descriptor).size()), 0);
  }

  @Patch(LINUX)
  static long lseek(Object os, FileDescriptor descriptor, long offset, int whence)
      throws ErrnoException {
    try {
      FileChannel channel = channel(descriptor);
      long base =
          whence == OsConstants.SEEK_SET
              ? 0
              : whence == OsConstants.SEEK_CUR ? channel.position() : channel.size();
      return channel.position(base + offset).position();
    } catch (IOException e) {
      throw new ErrnoException("lseek", OsConstants.ESPIPE, e);
    }
  }

  @Patch(LINUX)
  static int read(Object os, FileDescriptor descriptor, byte[] bytes, int offset, int count)
      throws ErrnoException {
    return Math.max(
        0, call("read", () -> new FileInputStream(descriptor).read(bytes, offset, count)));
  }

  @Patch(LINUX)
  static int write(Object os, FileDescriptor descriptor, byte[] bytes, int offset, int count)
      throws ErrnoException {
    return call(
        "write",
        () ->
            new FileOutputStream(descriptor)
                .getChannel()
                .write(ByteBuffer.wrap(bytes, offset, count)));
  }

  @Patch(LINUX)
  static void ftruncate(Object os, FileDescriptor descriptor, long length) throws ErrnoException {
    call("ftruncate", () -> new FileOutputStream(descriptor).getChannel().truncate(length));
  }

  @Patch(LINUX)
  static boolean access(Object os, String path, int mode) throws ErrnoException {
    stat(os, path);
    return true;
  }

  @Patch(LINUX)
  static void remove(Object os, String path) throws ErrnoException {
    stat(os, path);
    if (!new File(path).delete()) {
      throw new ErrnoException("remove", OsConstants.ENOTEMPTY);
    }
  }

  @Patch(LINUX)
  static void rename(Object os, String from, String to) throws ErrnoException {
    if (!new File(from).renameTo(new File(to))) {
      throw new ErrnoException("rename", OsConstants.ENOENT);
    }
  }

  @Patch(LINUX)
  static long sysconf(Object os, int name) {
    if (name == OsConstants._SC_NPROCESSORS_CONF || name == OsConstants._SC_NPROCESSORS_ONLN) {
      return KernelFiles.CORES;
    }
    boolean pageSize = name == OsConstants._SC_PAGESIZE || name == OsConstants._SC_PAGE_SIZE;
    return pageSize ? 4096 : name == OsConstants._SC_CLK_TCK ? 100 : -1;
  }

  @Patch(LINUX)
  static StructUtsname uname() {
    return new StructUtsname("Linux", "localhost", "6.1.0", "#1 SMP PREEMPT", "aarch64");
  }

  @Patch(LINUX)
  static String strerror(Object os, int errno) {
    return errno == OsConstants.ENOENT ? "No such file or directory" : "Error " + errno;
  }

  /** The framework's faster ways need calls that are not here. */
  @Patch("android.os.FileUtils")
  static long copy(
      FileDescriptor in,
      FileDescriptor out,
      long count,
      CancellationSignal signal,
      Executor executor,
      FileUtils.ProgressListener listener)
      throws IOException {
    return FileUtils.copyInternalUserspace(in, out, count, signal, executor, listener);
  }

  private static FileChannel channel(FileDescriptor descriptor) {
    return new FileInputStream(descriptor).getChannel();
  }

  private static StructStat status(int kind, long size, long modifiedMillis) {
    StructTimespec time =
        new StructTimespec(modifiedMillis / 1000, modifiedMillis % 1000 * 1_000_000);
    int mode = kind | OsConstants.S_IRUSR | OsConstants.S_IWUSR;
    return new StructStat(
        0,
        0,
        mode,
        1,
        Process.myUid(),
        Process.myUid(),
        0,
        size,
        time,
        time,
        time,
        4096,
        size / 512);
  }

  private static <T> T call(String name, Call<T> call) throws ErrnoException {
    try {
      return call.run();
    } catch (IOException e) {
      throw new ErrnoException(
          name, e instanceof FileNotFoundException ? OsConstants.ENOENT : OsConstants.EIO, e);
    }
  }
}
