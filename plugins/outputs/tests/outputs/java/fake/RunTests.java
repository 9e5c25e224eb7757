import androidx.test.uiautomator.UiDevice;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;

/** Has JUnit run each job's test on a fake device with the job's nodes and logs. */
public final class RunTests {
  public static void main(String[] arguments) throws Exception {
    List<Object> results = new ArrayList<>();
    for (JsonNode job : Json.read(arguments[0])) {
      UiDevice.current = new UiDevice(job.get("nodes"), job.get("logs"), new ArrayList<>());
      Result result = JUnitCore.runClasses(Class.forName(job.get("test").asText()));
      String outcome =
          result.wasSuccessful() ? "passed" : "" + result.getFailures().get(0).getMessage();
      results.add(Map.of("outcome", outcome, "calls", UiDevice.current.calls()));
    }
    Json.answer(results);
  }
}
