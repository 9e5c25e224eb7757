package dev.seedwalk.jdk.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Asks Seedwalk to use the network for the app; see {@code src/network}. The calling thread keeps
 * the baton while it waits, so an answer takes no time on the device's clock.
 */
public final class Relay {
  static final int MAX_MESSAGE = 1 << 16;

  private static final int LOOK_UP = 0;
  private static final int CONNECT = 1;
  private static final int SECURE = 2;
  private static final int WRITE = 3;
  private static final int READ = 4;
  private static final int CLOSE = 5;
  private static final int CLOSE_ALL = 6;

  private static final int NOTHING_YET = -2;
  private static final int REFUSED = -3;
  private static final int FAILED = -4;

  private static final byte[] NONE = {};

  private static DataInputStream replies;
  private static OutputStream requests;
  private static boolean online;
  private static boolean connected;
  private static volatile Thread waiter;

  private record Reply(int status, byte[] bytes) {}

  private Relay() {}

  /** Takes up the pipes, if there are any. It must run before the JDK looks up its first name. */
  public static void install() throws IOException, ReflectiveOperationException {
    Path scratch = Path.of(System.getProperty("seedwalk.scratch"));
    if (!Files.exists(scratch.resolve("relay"))) {
      return;
    }
    String[] words = Files.readString(scratch.resolve("relay")).split(" ");
    replies =
        new DataInputStream(new BufferedInputStream(new FileInputStream(descriptor(words[0]))));
    requests = new FileOutputStream(descriptor(words[1]));
    online = Boolean.parseBoolean(words[2]);
    Socket.setSocketImplFactory(new RelayedSocket.Factory());
    if (online) {
      System.setProperty("jdk.net.hosts.file", scratch.resolve("hosts").toString());
      // The JDK's idle connections would outlive the app's process.
      System.setProperty("http.keepAlive", "false");
      TlsProvider.putFirst();
    }
  }

  /** Whether the app's sockets go through the relay. */
  public static boolean isInstalled() {
    return requests != null;
  }

  /** Whether any host is granted. */
  public static boolean isOnline() {
    return online;
  }

  /** Whether the thread is waiting for the network, and so is not stuck. */
  public static boolean isWaitedFor(Thread thread) {
    return waiter == thread;
  }

  /** Whether the host is granted. If not, the user is told of it. */
  public static boolean grants(String host) {
    try {
      return call(LOOK_UP, 0, 0, host.getBytes(UTF_8)).status != REFUSED;
    } catch (IOException e) {
      return false;
    }
  }

  /** Closes the connections of a process that has ended. */
  public static void reset() {
    if (connected) {
      connected = false;
      close(CLOSE_ALL, 0);
    }
  }

  /** Returns the stream's number. */
  static int connect(String host, int port) throws ConnectException {
    connected = true;
    String failure;
    try {
      int stream = call(CONNECT, 0, port, host.getBytes(UTF_8)).status;
      if (stream != REFUSED) {
        return stream;
      }
      failure = "Network is unreachable";
    } catch (IOException e) {
      failure = e.getMessage();
    }
    throw new ConnectException("failed to connect to " + host + " (port " + port + "): " + failure);
  }

  /** Returns the host's certificates. */
  static byte[] secure(int stream) throws IOException {
    return call(SECURE, stream, 0, NONE).bytes;
  }

  static void write(int stream, byte[] bytes) throws IOException {
    call(WRITE, stream, 0, bytes);
  }

  /** The next bytes, which are none at the end; or null if nothing has come. */
  static byte[] read(int stream, int timeoutMillis) throws IOException {
    Reply reply = call(READ, stream, timeoutMillis, NONE);
    return reply.status == NOTHING_YET ? null : reply.bytes;
  }

  static void close(int stream) {
    close(CLOSE, stream);
  }

  private static void close(int operation, int stream) {
    try {
      call(operation, stream, 0, NONE);
    } catch (IOException e) {
      // Without the relay, nothing is open.
    }
  }

  private static synchronized Reply call(int operation, int stream, int argument, byte[] bytes)
      throws IOException {
    if (bytes.length > MAX_MESSAGE) {
      throw new SocketException("Message too long");
    }
    ByteBuffer request = ByteBuffer.allocate(4 * Integer.BYTES + bytes.length);
    request.putInt(operation).putInt(stream).putInt(argument).putInt(bytes.length).put(bytes);
    waiter = Thread.currentThread();
    try {
      requests.write(request.array());
      Reply reply = new Reply(replies.readInt(), replies.readNBytes(replies.readInt()));
      if (reply.status == FAILED) {
        throw new SocketException(new String(reply.bytes, UTF_8));
      }
      return reply;
    } finally {
      waiter = null;
    }
  }

  private static FileDescriptor descriptor(String number) throws ReflectiveOperationException {
    FileDescriptor descriptor = new FileDescriptor();
    Field field = FileDescriptor.class.getDeclaredField("fd");
    field.setAccessible(true);
    field.setInt(descriptor, Integer.parseInt(number));
    return descriptor;
  }
}
