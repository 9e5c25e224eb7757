package dev.seedwalk.host.loader;

import android.text.Spanned;
import dev.seedwalk.host.boot.Reflect;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the app's own code compares typed text with. Text counts as typed if it reads like something
 * that was typed into this process, perhaps trimmed or in another case.
 */
public final class Comparisons {
  private static final int MAX_LENGTH = 200;
  private static final int MAX_PER_STEP = 64;

  private static final Set<String> TYPED = new HashSet<>();
  private static final List<List<String>> SWITCHES = new ArrayList<>();
  private static final Set<String> TEXTS = new LinkedHashSet<>();
  private static final Set<String> PATTERNS = new LinkedHashSet<>();

  /** The operands of one step: plain texts, and regular expressions. */
  public record Seen(List<String> texts, List<String> patterns) {}

  private Comparisons() {}

  /** Notes what the user is about to type. */
  public static void typing(String text) {
    for (String form : List.of(text, text.trim())) {
      if (!form.isEmpty()) {
        TYPED.addAll(List.of(form, form.toLowerCase(Locale.ROOT), form.toUpperCase(Locale.ROOT)));
      }
    }
  }

  static void reset() {
    TYPED.clear();
  }

  static Seen drain() {
    Seen seen = new Seen(List.copyOf(TEXTS), List.copyOf(PATTERNS));
    TEXTS.clear();
    PATTERNS.clear();
    return seen;
  }

  /** Returns the number by which {@link #switched} knows these cases. */
  static synchronized int addSwitch(List<String> cases) {
    SWITCHES.add(cases);
    return SWITCHES.size() - 1;
  }

  public static void texts(Object one, Object other) {
    if (isTyped(one)) {
      note(TEXTS, other);
    } else if (isTyped(other)) {
      note(TEXTS, one);
    }
  }

  public static void switched(Object text, int number) {
    if (isTyped(text)) {
      SWITCHES.get(number).forEach(each -> note(TEXTS, each));
    }
  }

  public static void textAndPattern(Object text, Object pattern) {
    patternAndText(pattern, text);
  }

  public static void patternAndText(Object pattern, Object text) {
    if (pattern != null && isTyped(text)) {
      Object inner = Reflect.isPlatform(pattern.getClass()) ? pattern : wrappedBy(pattern);
      note(PATTERNS, inner instanceof Pattern compiled ? compiled.pattern() : inner);
    }
  }

  /** The pattern in a field of one of the app's objects, such as Kotlin's Regex, or null. */
  private static Pattern wrappedBy(Object holder) {
    try {
      for (Field field : holder.getClass().getDeclaredFields()) {
        if (field.getType() == Pattern.class && !Modifier.isStatic(field.getModifiers())) {
          return Reflect.read(field, holder);
        }
      }
      return null;
    } catch (LinkageError e) {
      // Another field's class is missing, which the app would not have noticed.
      return null;
    }
  }

  private static boolean isTyped(Object value) {
    return !TYPED.isEmpty() && TYPED.contains(textOf(value));
  }

  private static void note(Set<String> into, Object operand) {
    String text = textOf(operand);
    if (!text.isEmpty() && !TYPED.contains(text) && into.size() < MAX_PER_STEP) {
      into.add(text);
    }
  }

  /** Empty for anything but a short text. Any other object's {@code toString} is the app's code. */
  private static String textOf(Object value) {
    if (value instanceof String text) {
      return text.length() > MAX_LENGTH ? "" : text;
    }
    boolean isText = value instanceof Spanned && Reflect.isPlatform(value.getClass());
    return isText && ((Spanned) value).length() <= MAX_LENGTH ? value.toString() : "";
  }
}
