import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import maestro.orchestra.MaestroCommand;
import maestro.orchestra.yaml.YamlCommandReader;

/** Prints Maestro's description of each command of each flow. */
public final class ParseFlows {
  public static void main(String[] flows) throws Exception {
    List<Object> results = new ArrayList<>();
    for (String flow : flows) {
      List<MaestroCommand> commands = YamlCommandReader.INSTANCE.readCommands(Path.of(flow));
      results.add(commands.stream().map(MaestroCommand::description).toList());
    }
    Json.answer(results);
  }
}
