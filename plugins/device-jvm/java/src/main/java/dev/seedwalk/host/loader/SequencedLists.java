package dev.seedwalk.host.loader;

import java.util.List;
import java.util.NoSuchElementException;

/** The methods for a list's ends, which Android 15 has and JDK 17 lacks. */
public final class SequencedLists {
  private SequencedLists() {}

  @SuppressWarnings("unchecked")
  private static List<Object> list(Object receiver) {
    return (List<Object>) receiver;
  }

  private static List<Object> filled(Object receiver) {
    if (list(receiver).isEmpty()) {
      throw new NoSuchElementException();
    }
    return list(receiver);
  }

  public static Object getFirst(Object receiver) {
    return filled(receiver).get(0);
  }

  public static Object getLast(Object receiver) {
    return filled(receiver).get(list(receiver).size() - 1);
  }

  public static Object removeFirst(Object receiver) {
    return filled(receiver).remove(0);
  }

  public static Object removeLast(Object receiver) {
    return filled(receiver).remove(list(receiver).size() - 1);
  }

  public static void addFirst(Object receiver, Object element) {
    list(receiver).add(0, element);
  }

  public static void addLast(Object receiver, Object element) {
    list(receiver).add(element);
  }
}
