package dev.seedwalk.host.system.storage;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Paint;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The pictures, sounds and documents that the phone's shared storage starts with. */
public final class Samples {
  private static final int WIDTH = 640;
  private static final int HEIGHT = 480;
  public static final int SAMPLE_RATE = 22_050;
  public static final int WAV_HEADER_BYTES = 44;

  private static final int WAV_BYTES_PER_SECOND = 2 * SAMPLE_RATE;
  public static final String RINGTONE = Storage.SHARED + "/Ringtones/chime.wav";

  private static final long DATE = 1_700_000_000_000L;

  private interface Content {
    byte[] make() throws IOException;
  }

  private Samples() {}

  /** The files, whether or not the app has deleted them since. */
  public static List<File> files() {
    return contents().keySet().stream().map(name -> new File(Storage.SHARED, name)).toList();
  }

  static void write(File shared) throws IOException {
    for (Map.Entry<String, Content> entry : contents().entrySet()) {
      File file = new File(shared, entry.getKey());
      file.getParentFile().mkdirs();
      Files.write(file.toPath(), entry.getValue().make());
      file.setLastModified(DATE);
    }
  }

  private static Map<String, Content> contents() {
    byte[] notes = text("Shopping list\n\nBread\nApples\nTea\n");
    Map<String, Content> files = new LinkedHashMap<>();
    files.put(
        "DCIM/Camera/morning.jpg",
        () -> encode(landscape(0xff8ecae6, 0xff52b788), Bitmap.CompressFormat.JPEG));
    files.put(
        "DCIM/Camera/evening.jpg",
        () -> encode(landscape(0xfff4a261, 0xff3d405b), Bitmap.CompressFormat.JPEG));
    files.put(
        "Pictures/hills.png",
        () ->
            encode(
                Bitmap.createScaledBitmap(landscape(0xffcdb4db, 0xff2a9d8f), 160, 120, true),
                Bitmap.CompressFormat.PNG));
    files.put("Music/scale.wav", () -> melody(262, 294, 330, 349, 392, 440, 494, 523));
    files.put("Ringtones/chime.wav", Samples::chime);
    files.put("Documents/notes.txt", () -> notes);
    files.put("Documents/table.csv", () -> text("name,count\nBread,1\nApples,6\n"));
    files.put("Documents/data.json", () -> text("{\"name\": \"Apples\", \"count\": 6}\n"));
    files.put(
        "Documents/data.xml",
        () -> text("<?xml version=\"1.0\"?>\n<items><item>Apples</item></items>\n"));
    files.put("Download/notes.zip", () -> zip("notes.txt", notes));
    return files;
  }

  /** How long a sound of that size plays. Nothing is decoded, so this is exact only for samples. */
  public static int durationMillis(long bytes) {
    return (int) Math.max(1, (bytes - WAV_HEADER_BYTES) * 1000 / WAV_BYTES_PER_SECOND);
  }

  /** What the microphone hears. */
  public static byte[] chime() {
    return melody(784, 659, 523, 659);
  }

  /** What the camera sees. */
  public static Bitmap photo() {
    return landscape(0xffa2d2ff, 0xff6a994e);
  }

  public static byte[] encode(Bitmap picture, Bitmap.CompressFormat format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    picture.compress(format, 90, bytes);
    return bytes.toByteArray();
  }

  private static Bitmap landscape(int sky, int land) {
    Bitmap picture = Bitmap.createBitmap(WIDTH, HEIGHT, Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(picture);
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    canvas.drawColor(sky);
    paint.setColor(0xfffff3b0);
    canvas.drawCircle(WIDTH * 0.72f, HEIGHT * 0.28f, HEIGHT * 0.12f, paint);
    paint.setColor(land);
    paint.setAlpha(190);
    for (int hill = 0; hill < 4; hill++) {
      canvas.drawCircle(
          WIDTH * hill / 3f, HEIGHT * (1.1f + hill % 2 * 0.08f), HEIGHT * 0.55f, paint);
    }
    return picture;
  }

  /** A mono, 16-bit WAV file with half a second of each pitch. */
  private static byte[] melody(int... hertz) {
    int perNote = SAMPLE_RATE / 2;
    int size = 2 * perNote * hertz.length;
    ByteBuffer wav = ByteBuffer.allocate(WAV_HEADER_BYTES + size).order(ByteOrder.LITTLE_ENDIAN);
    wav.put(text("RIFF")).putInt(WAV_HEADER_BYTES - 8 + size).put(text("WAVEfmt ")).putInt(16);
    wav.putShort((short) 1).putShort((short) 1).putInt(SAMPLE_RATE).putInt(WAV_BYTES_PER_SECOND);
    wav.putShort((short) 2).putShort((short) 16).put(text("data")).putInt(size);
    for (int pitch : hertz) {
      for (int i = 0; i < perNote; i++) {
        double fade = 1 - (double) i / perNote;
        wav.putShort((short) (20_000 * fade * Math.sin(2 * Math.PI * pitch * i / SAMPLE_RATE)));
      }
    }
    return wav.array();
  }

  private static byte[] zip(String name, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      ZipEntry entry = new ZipEntry(name);
      entry.setTime(DATE);
      zip.putNextEntry(entry);
      zip.write(content);
    }
    return bytes.toByteArray();
  }

  private static byte[] text(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
