package dev.seedwalk.host.system.media;

import android.media.MediaCodec;
import android.media.MediaExtractor;
import android.media.MediaFormat;
import android.os.IBinder;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.storage.Samples;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.robolectric.shadows.ShadowMediaCodec;

/**
 * The native half of {@link MediaExtractor}, for WAV files like the samples. Their one track is
 * raw, so a decoder only has to pass it through, which Robolectric's does.
 */
public final class Extraction {
  private static final String EXTRACTOR = "android.media.MediaExtractor";

  private static final int CHUNK_BYTES = 4_096;

  private static final int MAX_BYTES = 16 << 20;
  private static final Map<MediaExtractor, ByteBuffer> SOUNDS = new WeakHashMap<>();

  private Extraction() {}

  /** Robolectric's buffers hold less than one frame, and apps wait forever for a larger one. */
  @Patch(value = "android.media.MediaCodec", method = "__constructor__")
  static void createCodec(
      MethodHandle stock, MediaCodec self, String name, boolean isType, boolean encodes)
      throws Throwable {
    ShadowMediaCodec.CodecConfig passThrough =
        new ShadowMediaCodec.CodecConfig(4 * CHUNK_BYTES, 4 * CHUNK_BYTES, Extraction::passThrough);
    ShadowMediaCodec.addEncoder(name, passThrough);
    ShadowMediaCodec.addDecoder(name, passThrough);
    stock.invoke(self, name, isType, encodes);
  }

  /** A codec differs from a phone's only once it is fed, so merely making one excuses no crash. */
  private static void passThrough(ByteBuffer in, ByteBuffer out) {
    Server.limit("codecs only pass their input through");
    out.put(in);
  }

  @Patch(EXTRACTOR)
  static void nativeSetDataSource(
      MediaExtractor self, IBinder http, String path, String[] keys, String[] values)
      throws IOException {
    try (FileInputStream file = new FileInputStream(path)) {
      setDataSource(self, file.getFD(), 0L, Long.MAX_VALUE);
    }
  }

  @Patch(EXTRACTOR)
  static void setDataSource(MediaExtractor self, FileDescriptor file, long offset, long length)
      throws IOException {
    FileChannel channel = new FileInputStream(file).getChannel();
    ByteBuffer wav =
        ByteBuffer.allocate((int) Math.min(Math.min(length, channel.size()), MAX_BYTES));
    channel.read(wav, offset);
    boolean isWav =
        wav.capacity() >= Samples.WAV_HEADER_BYTES
            && new String(wav.array(), 8, 4, StandardCharsets.US_ASCII).equals("WAVE");
    SOUNDS.put(self, isWav ? wav.position(Samples.WAV_HEADER_BYTES).slice() : null);
  }

  @Patch(EXTRACTOR)
  static int getTrackCount(MediaExtractor self) {
    if (SOUNDS.get(self) == null) {
      Server.limit("only WAV files are decoded");
      return 0;
    }
    return 1;
  }

  @Patch(EXTRACTOR)
  static Map<String, Object> getTrackFormatNative(MediaExtractor self, int track) {
    if (track >= getTrackCount(self)) {
      throw new IllegalArgumentException();
    }
    return new HashMap<>(
        Map.of(
            MediaFormat.KEY_MIME,
            MediaFormat.MIMETYPE_AUDIO_RAW,
            MediaFormat.KEY_CHANNEL_COUNT,
            1,
            MediaFormat.KEY_SAMPLE_RATE,
            Samples.SAMPLE_RATE,
            MediaFormat.KEY_DURATION,
            micros(sound(self).limit())));
  }

  @Patch(EXTRACTOR)
  static int readSampleData(MediaExtractor self, ByteBuffer into, int offset) {
    ByteBuffer sound = sound(self);
    int size = Math.min(CHUNK_BYTES, sound.remaining());
    into.clear().put(offset, sound, sound.position(), size).limit(offset + size).position(offset);
    return size == 0 ? -1 : size;
  }

  @Patch(EXTRACTOR)
  static boolean advance(MediaExtractor self) {
    ByteBuffer sound = sound(self);
    return sound.position(Math.min(sound.position() + CHUNK_BYTES, sound.limit())).hasRemaining();
  }

  @Patch(EXTRACTOR)
  static void seekTo(MediaExtractor self, long micros, int mode) {
    long bytes = 2 * (micros / 1000 * Samples.SAMPLE_RATE / 1000);
    sound(self).position((int) Math.max(0, Math.min(bytes, sound(self).limit())));
  }

  @Patch(EXTRACTOR)
  static long getSampleTime(MediaExtractor self) {
    return sound(self).hasRemaining() ? micros(sound(self).position()) : -1;
  }

  @Patch(EXTRACTOR)
  static int getSampleTrackIndex(MediaExtractor self) {
    return sound(self).hasRemaining() ? 0 : -1;
  }

  private static ByteBuffer sound(MediaExtractor extractor) {
    return Objects.requireNonNullElse(SOUNDS.get(extractor), ByteBuffer.allocate(0));
  }

  private static long micros(int bytes) {
    return bytes / 2 * 1_000_000L / Samples.SAMPLE_RATE;
  }
}
