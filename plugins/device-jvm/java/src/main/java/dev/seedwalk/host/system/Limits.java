package dev.seedwalk.host.system;

import android.view.View;
import android.view.ViewGroup;
import android.view.WindowManagerGlobal;
import android.widget.TextView;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.process.Frames;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells, from an exception alone, that it came of something which this device only pretends to
 * have.
 */
public final class Limits {
  /** What is missing behind the framework's classes whose names start with one of the prefixes. */
  private static final Map<String, String> HOLLOW =
      Map.of(
          "a camera",
              "android.hardware.Camera android.hardware.camera2. android.media.CamcorderProfile",
          "a GPU",
              "android.opengl. com.google.android.gles_jni. android.renderscript."
                  + " android.graphics.SurfaceTexture",
          "media codecs",
              "android.media.MediaCodec android.media.MediaExtractor android.media.MediaMuxer"
                  + " android.media.MediaDrm android.media.MediaRecorder android.drm.",
          "audio hardware",
              "android.media.audiofx. android.media.AudioRecord android.media.AudioTrack"
                  + " android.media.ToneGenerator android.media.midi.",
          "radios",
              "android.bluetooth. android.nfc. android.net.wifi. android.telephony."
                  + " android.telecom. android.hardware.usb.",
          "a PDF engine", "android.graphics.pdf. android.print.",
          "speech engines", "android.speech.",
          "secure hardware",
              "android.security.keystore2. android.security.KeyChain android.hardware.biometrics."
                  + " android.hardware.fingerprint.");

  private static final Pattern NULL_FROM =
      Pattern.compile("because the return value of \"([\\w.$]+)\\(");

  /** The app failed on something that a phone would have done better. */
  private static final class Shortchanged extends RuntimeException {
    private static final long serialVersionUID = 1;

    Shortchanged(String limit, RuntimeException failure) {
      super(limit, failure);
    }
  }

  private static final Pattern UNSET_FIELD =
      Pattern.compile("because \"[\\w<>$.]+\\.([\\w$]+)\" is null");
  private static final Pattern RENAMED = Pattern.compile("(.*\\.)?\\w{1,3}(\\$\\w{1,3})?");
  private static final String NO_PLAY_SERVICES = "this device has no Google Play services";

  private static boolean playServicesMissed;

  private Limits() {}

  /** Notes that the app looked for Google's services. */
  public static void playServicesMissed() {
    playServicesMissed = true;
    Server.limit(NO_PLAY_SERVICES);
  }

  static void reset() {
    playServicesMissed = false;
  }

  /** Calls the app back with less than a phone would give. A crash in there is the device's. */
  public static void during(String limit, Runnable callback) {
    try {
      callback.run();
    } catch (RuntimeException e) {
      throw new Shortchanged(limit, e);
    }
  }

  /** The limit that the exception shows, or null. */
  public static String shownBy(Throwable error, String message) {
    if (error instanceof Shortchanged) {
      return message;
    }
    String callback = playServicesMissed ? awaitedCallback(error, message) : null;
    if (callback != null) {
      return NO_PLAY_SERVICES + ", which would have called " + callback;
    }
    Matcher nullFrom = NULL_FROM.matcher(message);
    StackTraceElement[] stack = error.getStackTrace();
    // These two are how the framework refuses an app's own mistakes, also on a phone.
    boolean refusal =
        error instanceof SecurityException || error instanceof IllegalArgumentException;
    String source =
        nullFrom.find()
            ? nullFrom.group(1)
            : stack.length == 0 || refusal ? "" : stack[0].getClassName();
    return HOLLOW.entrySet().stream()
        .filter(entry -> Stream.of(entry.getValue().split(" ")).anyMatch(source::startsWith))
        .map(entry -> "this device only pretends to have " + entry.getKey() + " (" + source + ")")
        .findFirst()
        .orElse(null);
  }

  /**
   * The callback of Google's that would have set the field which was null, or null. R8 may have
   * renamed its interface, so while Google's notice shows, any renamed one counts.
   */
  private static String awaitedCallback(Throwable error, String message) {
    Matcher field = UNSET_FIELD.matcher(message);
    if (!field.find() || error.getStackTrace().length == 0) {
      return null;
    }
    boolean noticeShows =
        WindowManagerGlobal.getInstance().getWindowViews().stream()
            .anyMatch(Limits::showsPlayServicesNotice);
    Predicate<String> isGoogles =
        name ->
            name.startsWith("com.google.android.gms.")
                || noticeShows && RENAMED.matcher(name).matches();
    return Frames.code().callbacks().awaitedBy(error.getStackTrace()[0], field.group(1), isGoogles);
  }

  /** Reads fields, as the methods may be the app's, and its process has ended. */
  private static boolean showsPlayServicesNotice(View view) {
    if (view instanceof ViewGroup) {
      View[] children = Reflect.get(view, "mChildren");
      return Stream.of(children).filter(Objects::nonNull).anyMatch(Limits::showsPlayServicesNotice);
    }
    return view instanceof TextView
        && Reflect.get(view, "mText") instanceof String text
        && text.contains("Google Play services");
  }
}
