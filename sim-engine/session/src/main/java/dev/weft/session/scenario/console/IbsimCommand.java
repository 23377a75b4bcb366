package dev.weft.session.scenario.console;

import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Key;
import java.util.List;

/** One of the commands of ibsim's console that work on the fabric. */
record IbsimCommand(String name, String syntax, Action action) {
  /** Refuses bad arguments before it changes anything. */
  interface Action {
    void perform(IbsimArguments arguments, ConsoleContext console);
  }

  static final List<IbsimCommand> ALL =
      List.of(
          new IbsimCommand("Link", "\"node\"[port] \"node\"[port]", LinkCommands::link),
          new IbsimCommand("Unlink", "\"node\" or \"node\"[port]", LinkCommands::unlink),
          new IbsimCommand("ReLink", "\"node\" or \"node\"[port]", LinkCommands::relink),
          new IbsimCommand("Clear", "\"node\" or \"node\"[port]", LinkCommands::clear),
          new IbsimCommand(
              "Error",
              "\"node\" or \"node\"[port], a percentage, and an attribute's id or none",
              ErrorCommand::perform),
          new IbsimCommand(
              "PerformanceSet",
              "\"node\"[port] attribute.field=value",
              PerformanceSetCommand::perform),
          new IbsimCommand("Dump", "\"node\", or nothing for all", DumpCommand::perform),
          new IbsimCommand("Route", "from-LID to-LID", RouteCommand::perform));

  private static final List<String> NOT_TAKEN = List.of("Guid", "Baselid", "Attached", "X");

  static IbsimCommand of(ConsoleLine line) {
    return ALL.stream()
        .filter(command -> line.is(command.name))
        .findFirst()
        .orElseThrow(() -> line.error(whyNot(line)));
  }

  String usage() {
    return name + " " + syntax;
  }

  private static String whyNot(ConsoleLine line) {
    String word = line.word();
    if (NOT_TAKEN.stream().anyMatch(line::is)) {
      return "weft does not take ibsim's command " + Quotes.of(word);
    }
    if (ScenarioSection.KEYS.all().stream().map(Key::name).anyMatch(word::equals)) {
      return "put a colon after " + Quotes.of(word);
    }
    return "unknown command "
        + Quotes.of(word)
        + " (Help lists them)"
        + Spelling.hint(word, ALL.stream().map(IbsimCommand::name).toList());
  }
}
