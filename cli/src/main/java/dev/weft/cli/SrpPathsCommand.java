package dev.weft.cli;

import dev.weft.cli.options.SrpOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.SrpSummary;
import dev.weft.passthrough.hardware.SrpSysfs;
import dev.weft.session.storage.SrpQuestions;
import dev.weft.session.storage.SrpResult;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "paths",
    description =
        "Show the local port, target port and LUN of each disk. A simulated host follows the file's mapping first.",
    sortOptions = false)
final class SrpPathsCommand implements Callable<Integer> {
  @Mixin private SrpOptions options;
  private final Terminal terminal;

  SrpPathsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    return ExitStatus.of(
        options.show(
            options.isHardware()
                ? realDisks()
                : options.askSimulated(terminal, SrpQuestions::paths),
            terminal,
            SrpSummary::disks));
  }

  private SrpResult<SrpResult.Disks> realDisks() {
    // Nothing is taken from a file, but one that the other commands would refuse is refused.
    options.source().readForHardware(terminal);
    return new SrpResult<>(
        SrpQuestions.disks(SrpSysfs.ofThisMachine().disks(), options::allows), List.of());
  }
}
