package dev.weft.cli;

import static java.util.Objects.requireNonNull;

import dev.weft.cli.options.SrpOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.srp.SrpReport;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpTarget;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = "Discover the targets that each port of a host can reach.",
    sortOptions = false)
final class SrpListCommand implements Callable<Integer> {
  @Option(
      names = "-c",
      description =
          "Print add_target strings as ibsrpdm -c does, for the one port that --on, -C and -P choose.")
  private boolean asStrings;

  @Mixin private SrpOptions options;
  private final Terminal terminal;

  SrpListCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (asStrings && options.isJson()) {
      throw options.source().misuse("Give -c or --json, not both");
    }
    return options.run(terminal, this::list);
  }

  private int list(SrpOptions.Choice choice) throws IOException {
    List<PortName> ports = asStrings ? List.of(choice.first()) : choice.ports();
    Map<PortName, List<SrpTarget>> targets = new LinkedHashMap<>();
    List<String> problems = new ArrayList<>();
    for (PortName port : ports) {
      TargetSearchResult sighting = choice.host().search(port);
      targets.put(port, sighting.targets());
      sighting.problems().forEach(problem -> problems.add(SrpReport.label(port) + ": " + problem));
    }
    if (ports.stream().noneMatch(choice.host()::isActive)) {
      ports.forEach(
          port ->
              problems.add(
                  SrpReport.label(port) + " is not Active: it needs a link and a subnet manager"));
    }
    Words.abridge(problems).forEach(terminal::error);
    if (asStrings) {
      for (SrpTarget target : requireNonNull(targets.get(ports.get(0)))) {
        terminal.println(target.request().toString());
      }
    } else {
      new SrpReport(terminal, options.isJson()).targets(targets, problems);
    }
    return problems.isEmpty() ? ExitStatus.GOOD : ExitStatus.FAILED;
  }
}
