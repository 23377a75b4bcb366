package dev.weft.session.scenario.console;

import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Values;
import dev.weft.topology.yaml.YamlParser;
import java.util.regex.Pattern;

/**
 * A line of the console: a scenario's step in YAML, or a command of one word with its arguments.
 */
public record ConsoleLine(String text, Location location) {
  private static final Pattern STEP =
      Pattern.compile("(?:-\\s+)?(\\{.*|[\"']?\\w+[\"']?\\s*:.*)", Pattern.DOTALL);
  private static final Pattern WORD = Pattern.compile("^[^\\s\"]*");

  public ConsoleLine {
    text = text.strip();
    location = location.in(text);
  }

  public boolean isStep() {
    return STEP.matcher(text).matches();
  }

  public boolean is(String command) {
    return word().equalsIgnoreCase(command);
  }

  public String arguments() {
    return WORD.matcher(text).replaceFirst("");
  }

  /** What the line asks for, by name. A line that no simulation would take is refused. */
  public String name() {
    if (!isStep()) {
      return IbsimCommand.of(this).name();
    }
    try {
      Values values = ScenarioSection.KEYS.read(step());
      return ScenarioSection.KEYS.all().stream()
          .filter(values::has)
          .map(Key::name)
          .filter(key -> !ScenarioSection.TIMING.contains(key))
          .findFirst()
          .orElseThrow(() -> error("this step does nothing"));
    } catch (InputException e) {
      throw e.at(location);
    }
  }

  public InputException error(String cause) {
    return new InputException(location, cause);
  }

  String word() {
    return text.substring(0, text.length() - arguments().length());
  }

  /** Without braces a hostlist needs no quotes, so they are added only if the line needs them. */
  public Tree step() {
    String mapping = STEP.matcher(text).replaceFirst("$1");
    try {
      return YamlParser.parse(mapping, location.toString());
    } catch (InputException e) {
      if (mapping.startsWith("{")) {
        throw e;
      }
      return YamlParser.parse("{" + mapping + "\n}", location.toString());
    }
  }
}
