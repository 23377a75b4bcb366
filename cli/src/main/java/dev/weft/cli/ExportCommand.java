package dev.weft.cli;

import dev.weft.cli.options.FabricSource;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.session.Session;
import dev.weft.session.analysis.export.Export;
import dev.weft.session.analysis.export.ExportFormat;
import dev.weft.session.question.SnapshotQuestion;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.output.OutputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Write a fabric in another format, without changing or simulating it.",
    sortOptions = false)
final class ExportCommand implements Callable<Integer> {
  @Option(
      names = "--to",
      required = true,
      paramLabel = "FORMAT",
      description = ExportFormat.NAMES + ".")
  private String to;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write here, not to standard output.")
  private @Nullable String output;

  @Option(
      names = "--anonymize",
      description = "Replace every name and GUID, so that the fabric can be shared.")
  private boolean anonymize;

  @Option(
      names = "--on",
      paramLabel = "HOST",
      description =
          "For Slurm: describe only the fabric of HOST, HOST/HCA, HOST/HCA:PORT or a switch.")
  private @Nullable String on;

  @Mixin private FabricSource source;

  private final Terminal terminal;

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    ExportFormat format = ExportFormat.named(to);
    if (on != null && !format.isSlurm()) {
      throw source.misuse("--on is for slurm-conf and slurm-yaml");
    }
    Export export = new Export(format, anonymize, Optional.ofNullable(on));
    Optional<Path> target =
        Optional.ofNullable(output).filter(name -> !name.equals("-")).map(Path::of);
    OutputFiles.Content content =
        source.isHardware()
            ? export.ofSnapshot(snapshot(format == ExportFormat.YAML), terminal::warn)
            : export.of(source.read(terminal), target, terminal::warn);
    if (target.isPresent()) {
      source.guard(terminal).refuse("-o", target.get());
    }
    OutputFiles.write(output, terminal.out(), content);
    return ExitStatus.GOOD;
  }

  /** Only YAML can hold more than the cabling. */
  private FabricFile snapshot(boolean isWhole) {
    HardwareSpec spec = source.readForHardware(terminal);
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Session session = source.openHardware(spec, progress.observer())) {
      return session.ask(new SnapshotQuestion(spec.names(), isWhole));
    }
  }
}
