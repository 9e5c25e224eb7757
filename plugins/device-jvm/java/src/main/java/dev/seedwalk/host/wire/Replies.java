package dev.seedwalk.host.wire;

import android.content.Intent;
import android.graphics.Rect;
import android.os.Bundle;
import dev.seedwalk.host.Effects;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.doors.Door;
import dev.seedwalk.host.process.Blame;
import dev.seedwalk.host.process.Frames;
import dev.seedwalk.host.screen.Capture;
import dev.seedwalk.host.screen.Node;
import dev.seedwalk.host.window.Display;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes the SDK's types as MessagePack arrays, whose order is that of their fields. */
public final class Replies {
  private static final int MAX_FRAMES = 256;

  private final Packer out = new Packer();

  private Replies() {}

  public static byte[] handle(long handle) {
    return new Packer().number(handle).toBytes();
  }

  /** {@code worn} asks for a new JVM. */
  public static byte[] step(Capture screen, Display display, Effects effects, boolean worn) {
    Replies reply = new Replies();
    reply.out.array(7);
    reply.capture(screen, display);
    reply.effects(effects);
    reply.out.list(effects.opened.links(), reply::intent);
    reply.out.list(effects.opened.doors(), reply::door);
    reply.out.list(effects.comparisons.patterns(), reply.out::text);
    return reply.out.bool(worn).number(effects.appNanos).toBytes();
  }

  private void capture(Capture screen, Display display) {
    if (screen.activity.isEmpty()) {
      out.nil();
      return;
    }
    out.array(4).array(6).text(screen.activity).text(screen.route);
    out.number(display.width()).number(display.height()).number(display.density());
    out.bool(screen.menuKey);
    out.list(screen.fragments, it -> rect(out.array(2).text(it.className()), it.bounds()));
    out.list(screen.windows, it -> out.array(2).number(it.kind().ordinal()).text(it.origin()));
    out.list(screen.nodes, this::node);
  }

  private void node(Node node) {
    out.array(10).number(node.depth).text(node.className).text(node.id);
    out.text(node.text).text(node.description).text(node.hint).text(node.error);
    rect(out, node.bounds).number(node.flags).number(Integer.toUnsignedLong(node.inputType));
  }

  private static Packer rect(Packer out, Rect rect) {
    return out.array(4).number(rect.left).number(rect.top).number(rect.right).number(rect.bottom);
  }

  private void effects(Effects effects) {
    out.map(12);
    out.text("unsettled").bool(effects.unsettled);
    out.text("refused").optional(effects.refused);
    out.text("logs").list(effects.logs, this::logLine);
    out.text("toasts").list(effects.toasts, out::text);
    out.text("intents").list(effects.intents, this::intent);
    out.text("activities").list(effects.activities, out::text);
    out.text("comparisons").list(effects.comparisons.texts(), out::text);
    numbers("methods", effects.methods);
    numbers("branches", effects.branches);
    if (effects.entry == null) {
      out.text("entry").nil();
    } else {
      out.text("entry").number(effects.entry);
    }
    crash(effects);
    hang(effects);
  }

  private void numbers(String name, int[] numbers) {
    out.text(name).array(numbers.length);
    for (int number : numbers) {
      out.number(Integer.toUnsignedLong(number));
    }
  }

  private void door(Door door) {
    out.array(2).text(door.kind().name().toLowerCase(Locale.ROOT)).text(door.name());
  }

  private void logLine(Effects.LogLine line) {
    out.array(3).number(line.priority() & 0x7f).text(line.tag()).text(line.message());
  }

  private void crash(Effects effects) {
    out.text("crash");
    if (effects.crash == null) {
      out.nil();
      return;
    }
    Throwable error = effects.crash.error();
    out.array(4).text(effects.crash.thread()).list(Blame.chain(error), this::throwable);
    out.optional(effects.hostLimit).bool(Blame.isOffline(error));
  }

  private void hang(Effects effects) {
    out.text("hang");
    if (effects.hang == null) {
      out.nil();
      return;
    }
    out.array(2);
    frames(effects.hang);
    out.optional(effects.hostLimit);
  }

  private void throwable(Throwable error) {
    out.array(3).text(error.getClass().getName()).text(Blame.messageOf(error));
    frames(error.getStackTrace());
  }

  private void frames(StackTraceElement[] stack) {
    List<StackTraceElement> frames = Frames.clean(stack);
    out.list(frames.subList(0, Math.min(frames.size(), MAX_FRAMES)), this::frame);
  }

  private void frame(StackTraceElement frame) {
    out.array(5).text(frame.getClassName()).text(frame.getMethodName()).text(frame.getFileName());
    out.number(Math.max(0, frame.getLineNumber())).number(Frames.owner(frame).ordinal());
  }

  private void intent(Intent sent) {
    Intent inner =
        Intent.ACTION_CHOOSER.equals(sent.getAction())
            ? sent.getParcelableExtra(Intent.EXTRA_INTENT, Intent.class)
            : null;
    Intent intent = inner == null ? sent : inner;
    out.array(6).text(intent.getAction()).text(intent.getDataString()).text(intent.getType());
    out.text(intent.getComponent() == null ? "" : intent.getComponent().getClassName());
    out.list(intent.getCategories() == null ? Set.of() : intent.getCategories(), out::text);
    Map<String, String> extras = textsOf(intent.getExtras());
    out.map(extras.size());
    extras.forEach((key, value) -> out.text(key).text(value));
  }

  /** The app's own objects are only named, as its code must not run here. */
  @SuppressWarnings("deprecation")
  private static Map<String, String> textsOf(Bundle extras) {
    Map<String, String> texts = new TreeMap<>();
    for (String key : extras == null ? Set.<String>of() : extras.keySet()) {
      Object value = extras.get(key);
      texts.put(
          String.valueOf(key),
          textOf(value instanceof String[] many ? Arrays.asList(many) : value));
    }
    return texts;
  }

  private static String textOf(Object value) {
    if (value instanceof List<?> many && Reflect.isPlatform(many.getClass())) {
      return String.join(Request.LIST_SEPARATOR, many.stream().map(Replies::textOf).toList());
    }
    boolean plain =
        value == null
            || value instanceof CharSequence
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof android.net.Uri;
    return plain ? String.valueOf(value) : value.getClass().getName();
  }
}
