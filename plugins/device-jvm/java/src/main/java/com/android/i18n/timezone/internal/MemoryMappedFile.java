package com.android.i18n.timezone.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/**
 * Takes the place of the framework's class, which only ever maps the time zone database. That one
 * needs native memory, and is not instrumented, so no shadow can reach it.
 */
public final class MemoryMappedFile implements AutoCloseable {
  private final byte[] bytes;

  private MemoryMappedFile(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The database in the framework's archive, whichever of its usual paths is asked for. */
  public static MemoryMappedFile mmapRO(String path) {
    try (InputStream in =
        MemoryMappedFile.class.getResourceAsStream("/usr/share/zoneinfo/tzdata")) {
      return new MemoryMappedFile(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public BufferIterator bigEndianIterator() {
    return new Cursor(ByteBuffer.wrap(bytes));
  }

  public int size() {
    return bytes.length;
  }

  @Override
  public void close() {}

  private static final class Cursor extends BufferIterator {
    private final ByteBuffer buffer;

    Cursor(ByteBuffer buffer) {
      this.buffer = buffer;
    }

    @Override
    public void seek(int offset) {
      buffer.position(offset);
    }

    @Override
    public void skip(int count) {
      seek(pos() + count);
    }

    @Override
    public int pos() {
      return buffer.position();
    }

    @Override
    public byte readByte() {
      return buffer.get();
    }

    @Override
    public short readShort() {
      return buffer.getShort();
    }

    @Override
    public int readInt() {
      return buffer.getInt();
    }

    @Override
    public void readByteArray(byte[] into, int offset, int count) {
      buffer.get(into, offset, count);
    }

    @Override
    public void readIntArray(int[] into, int offset, int count) {
      buffer.asIntBuffer().get(into, offset, count);
      skip(count * Integer.BYTES);
    }

    @Override
    public void readLongArray(long[] into, int offset, int count) {
      buffer.asLongBuffer().get(into, offset, count);
      skip(count * Long.BYTES);
    }
  }
}
