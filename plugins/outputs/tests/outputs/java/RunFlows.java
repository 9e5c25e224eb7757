import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;
import maestro.Capability;
import maestro.DeviceInfo;
import maestro.Driver;
import maestro.Maestro;
import maestro.Point;
import maestro.TreeNode;
import maestro.device.Platform;
import maestro.orchestra.Orchestra;
import maestro.orchestra.util.Env;
import maestro.orchestra.yaml.YamlCommandReader;

/** Has Maestro run flows. The arguments are pairs of a screen's nodes and a flow. */
public final class RunFlows implements InvocationHandler {
  private final JsonNode nodes;
  private final List<String> calls = new ArrayList<>();

  private RunFlows(JsonNode nodes) {
    this.nodes = nodes;
  }

  public static void main(String[] arguments) throws Exception {
    // Maestro mostly sleeps, so the flows run side by side.
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<Object>> runs = new ArrayList<>();
    for (int index = 0; index < arguments.length; index += 2) {
      RunFlows driver = new RunFlows(Json.read(arguments[index]));
      Path flow = Path.of(arguments[index + 1]);
      runs.add(threads.submit(() -> driver.run(flow)));
    }
    List<Object> results = new ArrayList<>();
    for (Future<Object> run : runs) {
      results.add(run.get());
    }
    Json.answer(results);
  }

  private Map<String, Object> run(Path flow) throws Exception {
    Map<String, Object> result = new HashMap<>(Map.of("calls", calls));
    var variables = Env.INSTANCE.withInjectedShellEnvVars(Map.of());
    var commands = Env.INSTANCE.withEnv(YamlCommandReader.INSTANCE.readCommands(flow), variables);
    Orchestra orchestra = orchestra();
    try {
      BuildersKt.<Orchestra.FlowResult>runBlocking(
          EmptyCoroutineContext.INSTANCE, (scope, next) -> orchestra.runFlow(commands, next));
    } catch (Exception error) {
      result.put("error", error.getMessage());
    }
    return result;
  }

  /** Kotlin's default arguments are those whose bit is set in a mask. */
  private Orchestra orchestra() throws Exception {
    Constructor<?> constructor =
        Arrays.stream(Orchestra.class.getConstructors())
            .filter(Constructor::isSynthetic)
            .findAny()
            .orElseThrow();
    Object driver =
        Proxy.newProxyInstance(Driver.class.getClassLoader(), new Class<?>[] {Driver.class}, this);
    Object[] arguments =
        Arrays.copyOf(
            new Object[] {new Maestro((Driver) driver), null, false, null, 500L, 500L},
            constructor.getParameterCount());
    arguments[arguments.length - 2] = ~0b110001;
    return (Orchestra) constructor.newInstance(arguments);
  }

  @Override
  public Object invoke(Object driver, Method method, Object[] arguments) {
    return switch (method.getName().split("-")[0]) {
      case "deviceInfo" -> new DeviceInfo(Platform.ANDROID, 360, 720, 360, 720);
      case "capabilities" -> List.of(Capability.FAST_HIERARCHY);
      case "contentDescriptor", "waitForAppToSettle" -> tree(0);
      case "isKeyboardVisible", "isShutdown" -> false;
      case "waitUntilScreenIsStatic" -> true;
      case "takeScreenshot", "setAndroidChromeDevToolsEnabled" -> null;
      default -> note(method.getName(), arguments == null ? new Object[0] : arguments);
    };
  }

  private Object note(String method, Object[] arguments) {
    StringBuilder call = new StringBuilder(method);
    for (Object argument : arguments) {
      call.append(' ')
          .append(argument instanceof Point at ? at.getX() + "," + at.getY() : argument);
    }
    calls.add(call.toString());
    return null;
  }

  private TreeNode tree(int index) {
    JsonNode node = nodes.get(index);
    int depth = node.get("depth").asInt();
    List<TreeNode> children = new ArrayList<>();
    for (int next = index + 1; nodes.path(next).path("depth").asInt() > depth; next++) {
      if (nodes.get(next).get("depth").asInt() == depth + 1) {
        children.add(tree(next));
      }
    }
    JsonNode box = node.get("bounds");
    Map<String, String> attributes =
        Map.of(
            "text", node.path("text").asText(),
            "accessibilityText", node.path("description").asText(),
            "hintText", node.path("hint").asText(),
            "resource-id", node.path("id").asText(),
            "bounds", "[%s,%s][%s,%s]".formatted(box.get(0), box.get(1), box.get(2), box.get(3)));
    return new TreeNode(attributes, children, null, true, null, null, null);
  }
}
