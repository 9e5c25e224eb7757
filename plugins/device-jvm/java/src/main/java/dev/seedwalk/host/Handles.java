package dev.seedwalk.host;

import java.util.LinkedHashMap;
import java.util.Map;

/** Numbers things that the engine may ask for again. The one that was used longest ago expires. */
final class Handles<T> {
  private final Map<Long, T> kept = new LinkedHashMap<>(16, 0.75f, true);
  private final int capacity;
  private long next;

  Handles(int capacity) {
    this.capacity = capacity;
  }

  long add(T value) {
    if (kept.size() == capacity) {
      kept.remove(kept.keySet().iterator().next());
    }
    kept.put(++next, value);
    return next;
  }

  /** Null if the handle has expired. */
  T get(long handle) {
    return kept.get(handle);
  }
}
