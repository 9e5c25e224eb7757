import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.plugin.surefire.log.api.NullConsoleLogger;
import org.apache.maven.plugins.surefire.report.ReportTestCase;
import org.apache.maven.plugins.surefire.report.TestSuiteXmlParser;

/** Prints the test cases that Surefire's report parser finds in each file. */
public final class ReadJUnit {
  public static void main(String[] files) throws Exception {
    List<Object> results = new ArrayList<>();
    for (String file : files) {
      var suites = new TestSuiteXmlParser(new NullConsoleLogger()).parse(file);
      var cases = suites.stream().flatMap(suite -> suite.getTestCases().stream());
      results.add(cases.map(ReadJUnit::describe).toList());
    }
    Json.answer(results);
  }

  private static Map<String, String> describe(ReportTestCase test) {
    String status =
        test.hasSkipped()
            ? "skipped"
            : test.hasError() ? "error" : test.hasFailure() ? "failed" : "passed";
    return Map.of(
        "name", test.getName(),
        "status", status,
        "message", Objects.toString(test.getFailureMessage(), ""),
        "detail", Objects.toString(test.getFailureDetail(), ""));
  }
}
