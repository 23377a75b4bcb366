package dev.weft.cli;

import dev.weft.cli.options.SrpOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.srp.Logins;
import dev.weft.cli.srp.SrpReport;
import dev.weft.passthrough.hardware.SrpSysfs;
import dev.weft.session.storage.SimulatedSrpHost;
import java.io.IOException;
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
    SrpReport report = new SrpReport(terminal, options.isJson());
    if (options.isHardware()) {
      // Nothing is taken from a file, but one that the other commands would refuse is refused.
      options.source().readForHardware(terminal);
      report.disks(
          SrpSysfs.ofThisMachine().disks().stream()
              .filter(disk -> options.allows(disk.localPort()))
              .toList());
      return ExitStatus.GOOD;
    }
    return options.run(
        terminal,
        choice -> {
          Logins logins = new Logins(choice.host(), false);
          choice.mapping().ifPresent(mapping -> logins.follow(mapping, choice.ports()));
          report.complain(logins);
          report.disks(
              ((SimulatedSrpHost) choice.host())
                  .disks().stream()
                      .filter(disk -> choice.ports().contains(disk.localPort()))
                      .toList());
          return logins.hasFailed() ? ExitStatus.FAILED : ExitStatus.GOOD;
        });
  }
}
