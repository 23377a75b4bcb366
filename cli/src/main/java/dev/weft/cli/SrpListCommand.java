package dev.weft.cli;

import dev.weft.cli.options.SrpOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.SrpSummary;
import dev.weft.session.storage.SrpQuestions;
import dev.weft.session.storage.SrpResult;
import java.io.IOException;
import java.util.List;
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
    SrpResult<SrpResult.Targets> result =
        options.ask(
            terminal,
            false,
            (host, ports) ->
                SrpQuestions.list(host, asStrings ? List.of(host.firstActive(ports)) : ports));
    return ExitStatus.of(
        options.show(
            result, terminal, asStrings ? SrpSummary::addTargetStrings : SrpSummary::targets));
  }
}
