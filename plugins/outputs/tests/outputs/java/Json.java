import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.File;
import java.io.IOException;

/** How these programs talk to the Rust tests. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private Json() {}

  public static JsonNode read(String file) throws IOException {
    return MAPPER.readTree(new File(file));
  }

  /** Prints the answer and ends the program, whatever threads its libraries have left. */
  public static void answer(Object value) throws IOException {
    System.out.println("\n" + MAPPER.writeValueAsString(value));
    System.exit(0);
  }
}
