package dev.seedwalk.host.window;

import static android.view.WindowManager.LayoutParams.FLAG_DIM_BEHIND;

import android.graphics.Color;
import android.graphics.HardwareRenderer;
import android.graphics.PixelFormat;
import android.graphics.RecordingCanvas;
import android.graphics.RenderNode;
import android.media.Image;
import android.media.ImageReader;
import dev.seedwalk.host.boot.Reflect;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/** Turns the windows' display lists into pixels, as the compositor would. */
public final class Screenshots {
  private static final int BYTES_PER_PIXEL = 4;

  private final Display display;
  private final Windows windows;
  private final RenderNode scene = new RenderNode("display");
  private HardwareRenderer renderer;
  private ImageReader reader;
  private byte[] pixels;
  private byte[] previous;
  private byte[] reordered;
  private boolean blueFirst;
  private long version = -1;

  /** Rows of red, green, blue and alpha, from row {@code top} on. The next picture reuses them. */
  public record Change(int top, ByteBuffer rows) {}

  public Screenshots(Display display, Windows windows) {
    this.display = display;
    this.windows = windows;
  }

  /** The rows that differ from the last picture taken. No code of the app runs. */
  public Change take() {
    long wanted = Drawing.frames() + windows.changes();
    if (version == wanted) {
      return new Change(0, ByteBuffer.allocate(0));
    }
    prepare(display.width(), display.height());
    render(this::compose);
    version = wanted;
    int row = display.width() * BYTES_PER_PIXEL;
    int start = 0;
    int end = pixels.length;
    if (previous != null) {
      int difference = Arrays.mismatch(pixels, previous);
      start = difference < 0 ? end : difference / row * row;
      while (end > start && Arrays.equals(pixels, end - row, end, previous, end - row, end)) {
        end -= row;
      }
    }
    ByteBuffer changed = ByteBuffer.wrap(pixels, start, end - start);
    byte[] spare = previous == null ? new byte[pixels.length] : previous;
    previous = pixels;
    pixels = spare;
    return new Change(start / row, blueFirst ? withRedFirst(changed) : changed);
  }

  /**
   * Reversing a pixel's bytes puts its alpha in front, where it can serve the pixel before, as all
   * are opaque. The JDK does that many times faster than a loop could swap two bytes.
   */
  private ByteBuffer withRedFirst(ByteBuffer rows) {
    int length = rows.remaining();
    ByteBuffer.wrap(reordered).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(rows.asIntBuffer());
    reordered[length] = (byte) 0xff;
    return ByteBuffer.wrap(reordered, 1, length);
  }

  private void render(Consumer<RecordingCanvas> painter) {
    RecordingCanvas canvas = scene.beginRecording();
    try {
      painter.accept(canvas);
    } finally {
      scene.endRecording();
    }
    renderer.setContentRoot(scene);
    renderer.createRenderRequest().setWaitForPresent(true).syncAndDraw();
    try (Image image = reader.acquireNextImage()) {
      Image.Plane plane = image.getPlanes()[0];
      ByteBuffer buffer = plane.getBuffer();
      int row = display.width() * BYTES_PER_PIXEL;
      for (int y = 0; y < display.height(); y++) {
        buffer.get(y * plane.getRowStride(), pixels, y * row, row);
      }
    }
  }

  private void compose(RecordingCanvas canvas) {
    canvas.drawColor(Color.BLACK);
    for (WindowState window : windows.shown()) {
      if (window.hasFlag(FLAG_DIM_BEHIND)) {
        canvas.drawColor(Color.argb(window.attrs.dimAmount, 0, 0, 0));
      }
      canvas.save();
      canvas.translate(window.frame().left, window.frame().top);
      canvas.drawRenderNode(Reflect.get(window.view(), "mRenderNode"));
      canvas.restore();
    }
  }

  private void prepare(int width, int height) {
    if (reader != null && reader.getWidth() == width) {
      return;
    }
    ImageReader old = reader;
    reader = ImageReader.newInstance(width, height, PixelFormat.RGBA_8888, 1);
    pixels = new byte[width * height * BYTES_PER_PIXEL];
    previous = null;
    reordered = new byte[pixels.length + 1];
    scene.setPosition(0, 0, width, height);
    if (old != null) {
      // The renderer stays, since destroying it would discard the windows' display lists.
      renderer.setSurface(reader.getSurface());
      old.close();
      return;
    }
    renderer = new HardwareRenderer();
    renderer.setSurface(reader.getSurface());
    // Shadows would take longer than all the rest.
    renderer.setLightSourceAlpha(0, 0);
    // Whatever format is asked for, Skia writes the one that is native to the host.
    render(canvas -> canvas.drawColor(Color.BLUE));
    blueFirst = pixels[0] != 0;
  }
}
