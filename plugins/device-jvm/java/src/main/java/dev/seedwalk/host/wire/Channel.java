package dev.seedwalk.host.wire;

import dev.seedwalk.host.boot.Reflect;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** The pipes to the engine. Each message is a big-endian length and that many bytes. */
public final class Channel {
  private static final int STANDARD_ERROR = 2;
  private static final int CLOSED = -1;

  private final DataInputStream in =
      new DataInputStream(
          new BufferedInputStream(new FileInputStream(take(FileDescriptor.in, CLOSED))));
  private final DataOutputStream out =
      new DataOutputStream(
          new BufferedOutputStream(
              new FileOutputStream(take(FileDescriptor.out, STANDARD_ERROR)), 1 << 16));

  /** Takes the standard input and output out of the app's reach. */
  public Channel() {
    System.setIn(InputStream.nullInputStream());
  }

  /** The next request, or null when the engine has closed the pipe. */
  public Request receive() throws IOException {
    try {
      return new Request(in.readNBytes(in.readInt()));
    } catch (EOFException e) {
      return null;
    }
  }

  public void send(byte[] message) throws IOException {
    out.writeInt(message.length);
    out.write(message);
    out.flush();
  }

  /** Sends the bytes and then a number, as one message. */
  public void send(ByteBuffer bytes, int last) throws IOException {
    out.writeInt(bytes.remaining() + Integer.BYTES);
    out.write(bytes.array(), bytes.position(), bytes.remaining());
    out.writeInt(last);
    out.flush();
  }

  private static FileDescriptor take(FileDescriptor standard, int replacement) {
    FileDescriptor own = new FileDescriptor();
    Reflect.set(own, "fd", Reflect.get(standard, "fd"));
    Reflect.set(standard, "fd", replacement);
    return own;
  }
}
