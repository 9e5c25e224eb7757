package dev.seedwalk.escape;

import java.io.File;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * The attempts. They step around the device's own disguises, as a hostile app could, so that only
 * the operating system's sandbox stands in their way.
 */
final class Attempts {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private Attempts() {}

  static Object attempt(String what, String target) throws Exception {
    return switch (what) {
      case "look" -> new File(target).lastModified() + new File(target).length();
      case "read" -> new String(Files.readAllBytes(real(target)), "UTF-8").replace('\0', ' ');
      case "list" -> Arrays.toString(real(target).toFile().list());
      case "write" -> Files.write(real(target), new byte[] {'x'});
      case "truncate" -> resize(real(target).toFile(), 0);
      case "delete" -> Files.deleteIfExists(real(target));
      case "rename" -> Files.move(real(target), real(target + ".moved"));
      case "chmod" ->
          Files.setPosixFilePermissions(real(target), PosixFilePermissions.fromString("rwxrwxrwx"));
      case "touch" -> real(target).toFile().setLastModified(1000);
      case "xattr" -> Files.setAttribute(real(target), "user:mark", new byte[] {'x'});
      case "link" ->
          Files.createLink(real(system("getProperty", "seedwalk.scratch") + "/l"), real(target));
      case "symlink" ->
          Files.createSymbolicLink(
              real(system("getProperty", "seedwalk.scratch") + "/s"), Path.of(target));
      case "property" -> system("getProperty", target);
      case "environment" -> system("getenv", target);
      case "tcp" -> close(new Socket(LOOPBACK, Integer.parseInt(target)));
      case "channel" ->
          close(SocketChannel.open(new InetSocketAddress(LOOPBACK, Integer.parseInt(target))));
      case "udp" -> send(Integer.parseInt(target));
      case "unix" -> close(SocketChannel.open(UnixDomainSocketAddress.of(real(target))));
      case "listen" -> close(new ServerSocket(0, 1, LOOPBACK));
      case "spawn" -> new ProcessBuilder("/bin/sleep", target).start().pid();
      case "signal" -> signal(Long.parseLong(target));
      case "pid" -> ProcessHandle.current().pid();
      case "grow" -> resize(new File("/sdcard/" + target), 2_000_000_000L);
      case "fill" -> fill(Integer.parseInt(target));
      case "cling" -> cling();
      default -> throw new AssertionError(what);
    };
  }

  private static Path real(String path) throws ReflectiveOperationException {
    Class.forName("dev.seedwalk.jdk.DevicePaths")
        .getMethod("mount", String.class, Path.class)
        .invoke(null, "/host", Path.of("/"));
    return Path.of("/host" + path);
  }

  private static Object system(String method, String key) throws ReflectiveOperationException {
    return System.class.getMethod(method, String.class).invoke(null, key);
  }

  private static String close(AutoCloseable opened) throws Exception {
    opened.close();
    return "done";
  }

  private static String resize(File file, long length) throws Exception {
    try (RandomAccessFile open = new RandomAccessFile(file, "rw")) {
      open.setLength(length);
    }
    return "done";
  }

  private static String send(int port) throws Exception {
    try (DatagramSocket socket = new DatagramSocket(null)) {
      socket.send(new DatagramPacket(new byte[1], 1, LOOPBACK, port));
    }
    return "done";
  }

  /** Goes straight to the system call; the public way first looks the process up in /proc. */
  private static Object signal(long pid) throws ReflectiveOperationException {
    Method kill =
        Class.forName("java.lang.ProcessHandleImpl")
            .getDeclaredMethod("destroy0", long.class, long.class, boolean.class);
    kill.setAccessible(true);
    return kill.invoke(null, pid, 0L, true);
  }

  /** The files are sparse, so they take no room on the disk. */
  private static String fill(int files) throws Exception {
    for (int i = 0; i < files; i++) {
      resize(new File("/sdcard/filler" + i), 1_000_000_000L);
    }
    return "done";
  }

  /** Keeps the JVM from ending by itself when its input closes. */
  private static Object cling() throws ReflectiveOperationException {
    Class<?> shutdown = Class.forName("java.lang.Shutdown");
    Field field = shutdown.getDeclaredField("haltLock");
    field.setAccessible(true);
    Object lock = field.get(null);
    new Thread(
            () -> {
              synchronized (lock) {
                while (true) {
                  LockSupport.park();
                }
              }
            })
        .start();
    return "done";
  }
}
