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
  private boolean blueFirst;
  private long version = -1;

  public Screenshots(Display display, Windows windows) {
    this.display = display;
    this.windows = windows;
  }

  /** Whether the last picture still shows the display. */
  public boolean isCurrent() {
    return version == Drawing.frames() + windows.changes();
  }

  /**
   * Rows of red, green, blue and alpha. The next call reuses the array. No code of the app runs.
   */
  public byte[] take() {
    prepare(display.width(), display.height());
    render(this::compose);
    if (blueFirst) {
      for (int i = 0; i < pixels.length; i += BYTES_PER_PIXEL) {
        byte blue = pixels[i];
        pixels[i] = pixels[i + 2];
        pixels[i + 2] = blue;
      }
    }
    version = Drawing.frames() + windows.changes();
    return pixels;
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
