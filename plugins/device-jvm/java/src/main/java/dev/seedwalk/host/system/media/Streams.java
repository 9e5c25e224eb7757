package dev.seedwalk.host.system.media;

import android.media.AudioRecord;
import android.media.AudioTrack;
import android.os.SystemClock;
import dev.seedwalk.host.boot.Patch;
import java.nio.ByteBuffer;

/** Raw audio passes at the speed of sound, so that a loop which records or plays does not spin. */
public final class Streams {
  private static final String RECORD = "android.media.AudioRecord";
  private static final String TRACK = "android.media.AudioTrack";

  private Streams() {}

  @Patch(value = RECORD, method = "native_read_in_byte_array")
  static int readBytes(AudioRecord self, byte[] data, int offset, int size, boolean blocking) {
    return pass(size, self.getSampleRate());
  }

  @Patch(value = RECORD, method = "native_read_in_short_array")
  static int readShorts(AudioRecord self, short[] data, int offset, int size, boolean blocking) {
    return pass(size, self.getSampleRate());
  }

  @Patch(value = RECORD, method = "native_read_in_float_array")
  static int readFloats(AudioRecord self, float[] data, int offset, int size, boolean blocking) {
    return pass(size, self.getSampleRate());
  }

  @Patch(value = RECORD, method = "native_read_in_direct_buffer")
  static int readBuffer(AudioRecord self, Object data, int size, boolean blocking) {
    return pass(size, self.getSampleRate());
  }

  @Patch(value = TRACK, method = "native_write_byte")
  static int writeBytes(
      AudioTrack self, byte[] data, int offset, int size, int format, boolean blocking) {
    return write(self, size);
  }

  @Patch(value = TRACK, method = "native_write_short")
  static int writeShorts(
      AudioTrack self, short[] data, int offset, int size, int format, boolean blocking) {
    return write(self, size);
  }

  @Patch(value = TRACK, method = "native_write_float")
  static int writeFloats(
      AudioTrack self, float[] data, int offset, int size, int format, boolean blocking) {
    return write(self, size);
  }

  @Patch(value = TRACK, method = "native_write_native_bytes")
  static int writeBuffer(
      AudioTrack self, ByteBuffer data, int offset, int size, int format, boolean blocking) {
    return write(self, size);
  }

  private static int write(AudioTrack track, int samples) {
    return track.getPlayState() == AudioTrack.PLAYSTATE_PLAYING
        ? pass(samples, track.getSampleRate())
        : samples;
  }

  private static int pass(int samples, int rate) {
    SystemClock.sleep(1 + 1000L * samples / Math.max(rate, 8_000));
    return samples;
  }
}
