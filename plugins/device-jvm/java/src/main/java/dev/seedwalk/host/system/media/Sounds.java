package dev.seedwalk.host.system.media;

import android.graphics.Bitmap;
import android.media.MediaMetadataRetriever;
import android.media.MediaRecorder;
import android.media.SoundPool;
import android.media.audiofx.Equalizer;
import android.os.ParcelFileDescriptor;
import android.speech.tts.TextToSpeech;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.storage.Samples;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.robolectric.Shadows;

/** What apps ask about sounds besides playing them: metadata, effects, pools and speech. */
public final class Sounds {
  private static final String RETRIEVER = "android.media.MediaMetadataRetriever";
  private static final String EQUALIZER = "android.media.audiofx.Equalizer";
  private static final int[] BAND_HERTZ = {60, 230, 910, 3_600, 14_000};
  private static final Map<MediaMetadataRetriever, Integer> DURATIONS = new WeakHashMap<>();

  private Sounds() {}

  @Patch(value = RETRIEVER, method = "_setDataSource")
  static void setFile(MediaMetadataRetriever self, FileDescriptor file, long offset, long length)
      throws IOException {
    DURATIONS.put(self, Playback.durationOf(file, length));
  }

  /** The answers for a sound without tags. */
  @Patch(RETRIEVER)
  static String nativeExtractMetadata(MediaMetadataRetriever self, int key) {
    return switch (key) {
      case MediaMetadataRetriever.METADATA_KEY_DURATION ->
          Objects.toString(DURATIONS.get(self), null);
      case MediaMetadataRetriever.METADATA_KEY_MIMETYPE -> "audio/x-wav";
      case MediaMetadataRetriever.METADATA_KEY_HAS_AUDIO -> "yes";
      case MediaMetadataRetriever.METADATA_KEY_NUM_TRACKS -> "1";
      case MediaMetadataRetriever.METADATA_KEY_BITRATE -> "352800";
      default -> {
        Server.limit("the tags of media files are not read");
        yield null;
      }
    };
  }

  @Patch(value = RETRIEVER, method = "_getFrameAtTime")
  static Bitmap frame() {
    Server.limit("video is not decoded");
    return null;
  }

  /** Whatever the format asked for, a recording is the same short sound. */
  @Patch(value = "android.media.MediaRecorder", method = "_setOutputFile")
  static void record(MediaRecorder self, FileDescriptor file) throws IOException {
    new FileOutputStream(file).write(Samples.chime());
  }

  /** It would ask the media store for a transcoded copy. */
  @Patch("android.os.FileUtils")
  static ParcelFileDescriptor convertToModernFd() {
    return null;
  }

  /** Sounds load at once, and the pool's listener is told so. */
  @Patch(value = "android.media.SoundPool", method = "_load")
  static int load(SoundPool self, FileDescriptor file, long offset, long length, int priority) {
    int id = Objects.hash(offset, length) & 0xffff | 1;
    Reflect.call(self, "postEventFromNative", 1, id, 0, null);
    return id;
  }

  @Patch(value = "android.media.SoundPool", method = "_play")
  static int play() {
    return 1;
  }

  @Patch(EQUALIZER)
  static short getNumberOfBands() {
    return (short) BAND_HERTZ.length;
  }

  @Patch(EQUALIZER)
  static short[] getBandLevelRange() {
    return new short[] {-1_500, 1_500};
  }

  @Patch(EQUALIZER)
  static int getCenterFreq(Equalizer self, short band) {
    return 1_000 * BAND_HERTZ[band];
  }

  /** Every band is flat. */
  @Patch(EQUALIZER)
  static short getBandLevel() {
    return 0;
  }

  @Patch("android.media.audiofx.Visualizer")
  static int[] getCaptureSizeRange() {
    return new int[] {128, 1_024};
  }

  /** The engine is ready soon after it is asked for, and says nothing. */
  @Patch("android.speech.tts.TextToSpeech")
  static int initTts(TextToSpeech self) {
    Server.tellLater(
        app ->
            Optional.ofNullable(Shadows.shadowOf(self).getOnInitListener())
                .ifPresent(listener -> listener.onInit(0)));
    return 0;
  }
}
