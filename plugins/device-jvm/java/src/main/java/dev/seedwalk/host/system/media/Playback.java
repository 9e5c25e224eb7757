package dev.seedwalk.host.system.media;

import android.media.MediaDataSource;
import android.media.MediaPlayer;
import android.media.PlaybackParams;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import android.os.Parcel;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.storage.Samples;
import dev.seedwalk.jdk.DeviceClock;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.IdentityHashMap;
import java.util.Map;

/** The native half of {@link MediaPlayer}: its states, clock and events. Nothing is decoded. */
public final class Playback {
  private static final String PLAYER = "android.media.MediaPlayer";
  private static final int PREPARED_EVENT = 1;
  private static final int COMPLETED_EVENT = 2;
  private static final int SEEK_EVENT = 4;
  private static final int ERROR_EVENT = 100;
  private static final Map<MediaPlayer, Playback> ALL = new IdentityHashMap<>();

  private enum State {
    IDLE,
    INITIALIZED,
    PREPARED,
    STARTED,
    STOPPED,
    ERROR,
    RELEASED
  }

  private final MediaPlayer player;
  private final Handler clock = new Handler(Looper.getMainLooper());
  private State state = State.IDLE;
  private boolean remote;
  private boolean looping;
  private int duration;
  private long position;
  private long startedAt;

  private Playback(MediaPlayer player) {
    this.player = player;
  }

  /** Forgets the players of a process that has ended. */
  public static void reset() {
    ALL.clear();
  }

  /** The length of the part of a file that a player or a retriever was given. */
  static int durationOf(FileDescriptor file, long length) throws IOException {
    if (file == null) {
      throw new IllegalArgumentException();
    }
    return Samples.durationMillis(Math.min(length, new FileInputStream(file).getChannel().size()));
  }

  /** The player drops its events unless it seems to have a native half. */
  @Patch(value = PLAYER, method = "native_setup")
  static void setUp(MediaPlayer self, Object weak, Parcel source, int session) {
    Reflect.set(self, "mNativeContext", 1L);
  }

  @Patch(value = PLAYER, method = "_setDataSource")
  static void setFile(MediaPlayer self, FileDescriptor file, long offset, long length)
      throws IOException {
    of(self).open(durationOf(file, length), false);
  }

  @Patch(value = PLAYER, method = "_setDataSource")
  static void setSource(MediaPlayer self, MediaDataSource source) throws IOException {
    of(self).open(Samples.durationMillis(source.getSize()), false);
  }

  @Patch(PLAYER)
  static void nativeSetDataSource(
      MediaPlayer self, IBinder http, String url, String[] keys, String[] values) {
    of(self).open(0, true);
  }

  @Patch(value = PLAYER, method = "_prepare")
  static int prepare(MediaPlayer self, Parcel id) throws IOException {
    if (!of(self).prepare()) {
      throw new IOException("Prepare failed.: status=0x1");
    }
    return 0;
  }

  @Patch(value = PLAYER, method = "_prepareAsync")
  static int prepareAsync(MediaPlayer self, Parcel id) {
    if (!of(self).prepare()) {
      of(self).post(ERROR_EVENT, MediaPlayer.MEDIA_ERROR_UNKNOWN);
    }
    return 0;
  }

  @Patch(value = PLAYER, method = "_start")
  static void start(MediaPlayer self) {
    Playback playback = of(self);
    if (playback.state == State.PREPARED) {
      playback.moveTo(
          State.STARTED, playback.position >= playback.duration ? 0 : playback.position);
    }
  }

  @Patch(value = PLAYER, method = "_pause")
  static void pause(MediaPlayer self) {
    if (isPlaying(self)) {
      of(self).moveTo(State.PREPARED, getCurrentPosition(self));
    }
  }

  @Patch(value = PLAYER, method = "_stop")
  static void stop(MediaPlayer self) {
    if (isPlaying(self) || of(self).state == State.PREPARED) {
      of(self).moveTo(State.STOPPED, 0);
    }
  }

  @Patch(value = PLAYER, method = "_seekTo")
  static void seekTo(MediaPlayer self, long millis, int mode) {
    Playback playback = of(self);
    playback.moveTo(playback.state, Math.max(0, Math.min(millis, playback.duration)));
    playback.post(SEEK_EVENT, 0);
  }

  @Patch(value = PLAYER, method = "_reset")
  static void resetPlayer(MediaPlayer self) {
    of(self).moveTo(State.IDLE, 0);
  }

  @Patch(value = PLAYER, method = "_release")
  static void release(MediaPlayer self) {
    ALL.computeIfAbsent(self, Playback::new).moveTo(State.RELEASED, 0);
    Reflect.set(self, "mNativeContext", 0L);
  }

  @Patch(PLAYER)
  static boolean isPlaying(MediaPlayer self) {
    return of(self).state == State.STARTED;
  }

  @Patch(PLAYER)
  static int getCurrentPosition(MediaPlayer self) {
    Playback playback = of(self);
    long now =
        playback.position + (isPlaying(self) ? DeviceClock.uptimeMillis() - playback.startedAt : 0);
    return (int)
        (playback.looping
            ? now % Math.max(1, playback.duration)
            : Math.min(now, playback.duration));
  }

  @Patch(PLAYER)
  static int getDuration(MediaPlayer self) {
    return of(self).duration;
  }

  @Patch(PLAYER)
  static void setLooping(MediaPlayer self, boolean looping) {
    of(self).looping = looping;
  }

  @Patch(PLAYER)
  static boolean isLooping(MediaPlayer self) {
    return of(self).looping;
  }

  @Patch(PLAYER)
  static int getAudioSessionId() {
    return 1;
  }

  @Patch(PLAYER)
  static PlaybackParams getPlaybackParams() {
    return new PlaybackParams().allowDefaults();
  }

  @Patch(PLAYER)
  static MediaPlayer.TrackInfo[] getInbandTrackInfo() {
    return new MediaPlayer.TrackInfo[0];
  }

  /** There are no subtitles, and looking for them starts a thread. */
  @Patch(PLAYER)
  static void scanInternalSubtitleTracks() {}

  /** As on a phone, every call on a released player throws. */
  private static Playback of(MediaPlayer player) {
    Playback playback = ALL.computeIfAbsent(player, Playback::new);
    if (playback.state == State.RELEASED) {
      throw new IllegalStateException();
    }
    return playback;
  }

  private void open(int millis, boolean isRemote) {
    if (state != State.IDLE) {
      throw new IllegalStateException();
    }
    state = State.INITIALIZED;
    duration = millis;
    remote = isRemote;
  }

  /** False for a stream, as there is no network. */
  private boolean prepare() {
    if (state != State.INITIALIZED && state != State.STOPPED) {
      throw new IllegalStateException();
    }
    state = remote ? State.ERROR : State.PREPARED;
    if (!remote) {
      post(PREPARED_EVENT, 0);
    }
    return !remote;
  }

  private void moveTo(State next, long millis) {
    state = next;
    position = millis;
    startedAt = DeviceClock.uptimeMillis();
    clock.removeCallbacksAndMessages(null);
    if (state == State.STARTED) {
      clock.postDelayed(this::complete, duration - position);
    }
  }

  private void complete() {
    if (!looping) {
      moveTo(State.PREPARED, duration);
      post(COMPLETED_EVENT, 0);
    }
  }

  private void post(int event, int argument) {
    Reflect.callStatic(
        MediaPlayer.class,
        "postEventFromNative",
        new WeakReference<>(player),
        event,
        argument,
        0,
        null);
  }
}
