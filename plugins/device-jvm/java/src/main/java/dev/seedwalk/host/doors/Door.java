package dev.seedwalk.host.doors;

/** A way into the app that is open now: the counterpart of {@code Door} in the SDK. */
public record Door(Kind kind, String name, Setting setting, Runnable enter) {
  /** As {@code DoorKind} in the SDK. */
  public enum Kind {
    NOTIFICATION,
    SHORTCUT,
    WIDGET,
    BROADCAST
  }

  /** Where the app is while the door is used. */
  public enum Setting {
    /** Wherever it was. */
    AS_IT_IS,
    /** Behind the home screen. */
    HOME,
    /** Behind the home screen, from where the user comes back to it. */
    AWAY,
    /** Not running. */
    STOPPED
  }
}
