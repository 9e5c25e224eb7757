package dev.seedwalk.jdk.net;

import dev.seedwalk.jdk.Offline;
import dev.seedwalk.jdk.Scheduler;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketImpl;
import java.net.SocketImplFactory;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What every {@code Socket} is made of. Its local port is its stream's number in the relay. */
final class RelayedSocket extends SocketImpl {
  /** How often, on the device's clock, a connection that has nothing to say is looked at. */
  private static final int POLL_MILLIS = 500;

  private final Map<Integer, Object> options = new HashMap<>();
  private ByteBuffer unread = ByteBuffer.allocate(0);
  private boolean closed;

  static final class Factory implements SocketImplFactory {
    @Override
    public SocketImpl createSocketImpl() {
      return new RelayedSocket();
    }
  }

  @Override
  protected void create(boolean stream) {}

  @Override
  protected void connect(String host, int port) throws IOException {
    connect(new InetSocketAddress(host, port), 0);
  }

  @Override
  protected void connect(InetAddress host, int port) throws IOException {
    connect(new InetSocketAddress(host, port), 0);
  }

  @Override
  protected void connect(SocketAddress remote, int timeout) throws IOException {
    InetSocketAddress to = (InetSocketAddress) remote;
    if (to.isUnresolved()) {
      throw new UnknownHostException(to.getHostString());
    }
    Offline.checkPolicy();
    localport = Relay.connect(to.getHostString(), to.getPort());
    address = to.getAddress();
    port = to.getPort();
  }

  @Override
  protected void bind(InetAddress host, int port) {}

  @Override
  protected void listen(int backlog) throws IOException {
    throw new SocketException("Operation not supported");
  }

  @Override
  protected void accept(SocketImpl client) throws IOException {
    listen(0);
  }

  @Override
  protected void sendUrgentData(int data) throws IOException {
    listen(0);
  }

  @Override
  protected InputStream getInputStream() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        return fill() ? unread.get() & 0xff : -1;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (length > 0 && !fill()) {
          return -1;
        }
        int count = Math.min(length, unread.remaining());
        unread.get(bytes, offset, count);
        return count;
      }

      @Override
      public int available() {
        return unread.remaining();
      }
    };
  }

  @Override
  protected OutputStream getOutputStream() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int from = offset; from < offset + length; from += Relay.MAX_MESSAGE) {
          int to = Math.min(from + Relay.MAX_MESSAGE, offset + length);
          Relay.write(localport, Arrays.copyOfRange(bytes, from, to));
        }
      }
    };
  }

  @Override
  protected int available() {
    return unread.remaining();
  }

  @Override
  protected void shutdownInput() {}

  @Override
  protected void shutdownOutput() {}

  @Override
  protected void close() {
    if (!closed && localport != 0) {
      Relay.close(localport);
    }
    closed = true;
  }

  @Override
  public void setOption(int option, Object value) {
    options.put(option, value);
  }

  @Override
  public Object getOption(int option) {
    Object standard =
        switch (option) {
          case SO_BINDADDR -> InetAddress.getLoopbackAddress();
          case SO_TIMEOUT, IP_TOS -> 0;
          case SO_RCVBUF, SO_SNDBUF -> Relay.MAX_MESSAGE;
          default -> false;
        };
    return options.getOrDefault(option, standard);
  }

  /** Waits until there are bytes to read. Returns false at the end. */
  private boolean fill() throws IOException {
    int timeout = (Integer) getOption(SO_TIMEOUT);
    for (long waited = 0; !unread.hasRemaining(); waited += POLL_MILLIS) {
      byte[] bytes = Relay.read(localport, timeout);
      if (bytes != null) {
        unread = ByteBuffer.wrap(bytes);
        return bytes.length > 0;
      } else if (timeout > 0 && waited >= timeout) {
        throw new SocketTimeoutException("Read timed out");
      }
      try {
        Scheduler.sleep(timeout > 0 ? Math.min(POLL_MILLIS, timeout - waited) : POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
    }
    return true;
  }
}
