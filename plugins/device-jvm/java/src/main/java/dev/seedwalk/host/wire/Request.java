package dev.seedwalk.host.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.content.Intent;
import android.graphics.Point;
import android.net.Uri;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.stream.Stream;

/** A command's name and arguments, read in the order in which {@code wire.rs} wrote them. */
public final class Request {
  /** Between the items of an extra that is a list. */
  static final String LIST_SEPARATOR = ", ";

  private final ByteBuffer bytes;

  Request(byte[] message) {
    bytes = ByteBuffer.wrap(message);
  }

  public int number() {
    return bytes.getInt();
  }

  public long handle() {
    return bytes.getLong();
  }

  public Point point() {
    return new Point(number(), number());
  }

  public String text() {
    byte[] text = new byte[number()];
    bytes.get(text);
    return new String(text, UTF_8);
  }

  /** An intent for an activity of the package that comes first in the message. */
  public Intent intent() {
    String app = text();
    Intent intent = new Intent(textOrNull()).setPackage(app);
    String data = textOrNull();
    intent.setDataAndType(data == null ? null : Uri.parse(data), textOrNull());
    String component = textOrNull();
    if (component != null) {
      intent.setClassName(app, component);
    }
    for (int left = number(); left > 0; left--) {
      intent.addCategory(text());
    }
    for (int left = number(); left > 0; left--) {
      String key = text();
      if (!key.equals(Intent.EXTRA_STREAM)) {
        intent.putExtra(key, text());
      } else if (Intent.ACTION_SEND_MULTIPLE.equals(intent.getAction())) {
        Stream<Uri> files = Stream.of(text().split(LIST_SEPARATOR)).map(Uri::parse);
        intent.putParcelableArrayListExtra(key, new ArrayList<>(files.toList()));
      } else {
        intent.putExtra(key, Uri.parse(text()));
      }
    }
    return intent;
  }

  private String textOrNull() {
    String text = text();
    return text.isEmpty() ? null : text;
  }
}
