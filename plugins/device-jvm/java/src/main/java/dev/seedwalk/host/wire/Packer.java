package dev.seedwalk.host.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;

/** Writes the part of MessagePack that replies need. */
final class Packer {
  /** No screen shows more of one text, and an editor may hold megabytes. */
  private static final int MAX_TEXT = 10_000;

  private ByteBuffer out = ByteBuffer.allocate(1 << 14);

  Packer array(int length) {
    return length < 16 ? tag(0x90 | length) : tag(0xdd).int32(length);
  }

  Packer map(int entries) {
    return entries < 16 ? tag(0x80 | entries) : tag(0xdf).int32(entries);
  }

  <T> Packer list(Collection<T> items, Consumer<T> write) {
    array(items.size());
    items.forEach(write);
    return this;
  }

  Packer nil() {
    return tag(0xc0);
  }

  Packer bool(boolean value) {
    return tag(value ? 0xc3 : 0xc2);
  }

  Packer number(long value) {
    if (value >= 0 && value < 0x80) {
      return tag((int) value);
    }
    if (value == (int) value) {
      return tag(0xd2).int32((int) value);
    }
    return tag(0xd3).int32((int) (value >> Integer.SIZE)).int32((int) value);
  }

  /** Null is the empty text. */
  Packer text(String text) {
    String kept = text == null ? "" : text.substring(0, Math.min(text.length(), MAX_TEXT));
    byte[] bytes = kept.getBytes(UTF_8);
    if (bytes.length < 32) {
      tag(0xa0 | bytes.length);
    } else {
      tag(0xdb).int32(bytes.length);
    }
    room(bytes.length).put(bytes);
    return this;
  }

  Packer optional(String text) {
    return text == null ? nil() : text(text);
  }

  byte[] toBytes() {
    return Arrays.copyOf(out.array(), out.position());
  }

  private Packer tag(int tag) {
    room(1).put((byte) tag);
    return this;
  }

  private Packer int32(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  private ByteBuffer room(int bytes) {
    if (out.remaining() < bytes) {
      out = ByteBuffer.allocate((out.position() + bytes) * 2).put(out.flip());
    }
    return out;
  }
}
