package dev.seedwalk.host.system.media;

import android.media.AudioAttributes;
import android.media.MediaMetadata;
import android.media.VolumeProvider;
import android.media.session.ISession;
import android.media.session.ISessionCallback;
import android.media.session.ISessionController;
import android.media.session.ISessionControllerCallback;
import android.media.session.MediaController;
import android.media.session.PlaybackState;
import android.net.Uri;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;
import android.os.Process;
import android.os.RemoteException;
import android.os.ResultReceiver;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.system.Server;
import java.util.ArrayList;
import java.util.List;

/** The media session service: connects each session of the app with its controllers. */
public final class Sessions {
  public ISession createSession(String packageName, ISessionCallback callback, String tag) {
    return Binders.proxy(ISession.class, new Session(callback, tag));
  }

  private interface News {
    void tell(ISessionControllerCallback listener) throws RemoteException;
  }

  /** Both ends of one session: what its owner sets, and what controllers read and ask for. */
  private static final class Session {
    private final ISessionCallback owner;
    private final String tag;
    private final ISessionController controller = Binders.proxy(ISessionController.class, this);
    private final List<ISessionControllerCallback> listeners = new ArrayList<>();
    private final String app = Server.packageName();
    private final int pid = Process.myPid();
    private final int uid = Process.myUid();
    private MediaMetadata metadata;
    private PlaybackState state;
    private Bundle extras;

    Session(ISessionCallback owner, String tag) {
      this.owner = owner;
      this.tag = tag;
    }

    public ISessionController getController() {
      return controller;
    }

    public IBinder getBinderForSetQueue() {
      return new Binder();
    }

    public void setMetadata(MediaMetadata fresh) {
      metadata = fresh;
      announce(listener -> listener.onMetadataChanged(fresh));
    }

    public void setPlaybackState(PlaybackState fresh) {
      state = fresh;
      announce(listener -> listener.onPlaybackStateChanged(fresh));
    }

    public void setExtras(Bundle fresh) {
      extras = fresh;
      announce(listener -> listener.onExtrasChanged(fresh));
    }

    public void destroySession() {
      announce(ISessionControllerCallback::onSessionDestroyed);
    }

    public MediaMetadata getMetadata() {
      return metadata;
    }

    public PlaybackState getPlaybackState() {
      return state;
    }

    public Bundle getExtras() {
      return extras;
    }

    public String getPackageName() {
      return app;
    }

    public String getTag() {
      return tag;
    }

    public MediaController.PlaybackInfo getVolumeAttributes() {
      AudioAttributes attributes = new AudioAttributes.Builder().build();
      return new MediaController.PlaybackInfo(
          MediaController.PlaybackInfo.PLAYBACK_TYPE_LOCAL,
          VolumeProvider.VOLUME_CONTROL_ABSOLUTE,
          15,
          7,
          attributes,
          null);
    }

    public void registerCallback(String caller, ISessionControllerCallback listener) {
      listeners.add(listener);
    }

    public void unregisterCallback(ISessionControllerCallback listener) {
      listeners.remove(listener);
    }

    public void sendCommand(String caller, String command, Bundle arguments, ResultReceiver result)
        throws RemoteException {
      owner.onCommand(app, pid, uid, command, arguments, result);
    }

    public void sendCustomAction(String caller, String action, Bundle arguments)
        throws RemoteException {
      owner.onCustomAction(app, pid, uid, action, arguments);
    }

    public void prepare() throws RemoteException {
      owner.onPrepare(app, pid, uid);
    }

    public void play() throws RemoteException {
      owner.onPlay(app, pid, uid);
    }

    public void playFromMediaId(String caller, String id, Bundle arguments) throws RemoteException {
      owner.onPlayFromMediaId(app, pid, uid, id, arguments);
    }

    public void playFromUri(String caller, Uri uri, Bundle arguments) throws RemoteException {
      owner.onPlayFromUri(app, pid, uid, uri, arguments);
    }

    public void pause() throws RemoteException {
      owner.onPause(app, pid, uid);
    }

    public void stop() throws RemoteException {
      owner.onStop(app, pid, uid);
    }

    public void next() throws RemoteException {
      owner.onNext(app, pid, uid);
    }

    public void previous() throws RemoteException {
      owner.onPrevious(app, pid, uid);
    }

    public void seekTo(String caller, long position) throws RemoteException {
      owner.onSeekTo(app, pid, uid, position);
    }

    private void announce(News news) {
      listeners.forEach(listener -> Server.tell(thread -> news.tell(listener)));
    }
  }
}
