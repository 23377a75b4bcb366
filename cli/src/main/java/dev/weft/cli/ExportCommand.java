package dev.weft.cli;

import dev.weft.cli.export.Anonymizer;
import dev.weft.cli.export.Format;
import dev.weft.cli.export.Relocation;
import dev.weft.cli.options.FabricSource;
import dev.weft.cli.output.OutputFiles;
import dev.weft.cli.output.Terminal;
import dev.weft.sim.PlacedSm;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.script.Scenario;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Write a fabric in another format, without changing or simulating it.",
    sortOptions = false)
final class ExportCommand implements Callable<Integer> {
  @Option(names = "--to", required = true, paramLabel = "FORMAT", description = Format.NAMES + ".")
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
    Format format = Format.named(to);
    if (on != null && !format.isSlurm()) {
      throw source.misuse("--on is for slurm-conf and slurm-yaml");
    }
    FabricFile file = source.isHardware() ? readHardware(format) : read(format);
    FabricFile shown = anonymize ? Anonymizer.anonymize(file, terminal::warn) : file;
    Optional<Path> target =
        Optional.ofNullable(output).filter(name -> !name.equals("-")).map(Path::of);
    if (target.isPresent()) {
      source.guard().refuse("-o", target.get());
    }
    OutputFiles.write(
        output,
        terminal,
        format.of(Relocation.of(shown, target), chosenPort(file), terminal::warn));
    return ExitStatus.GOOD;
  }

  private Optional<PortRef> chosenPort(FabricFile file) {
    return Optional.ofNullable(on)
        .map(name -> PortFinder.find(file.topology(), name, Location.of("--on")));
  }

  /** Only YAML can hold more than the cabling. */
  private FabricFile readHardware(Format format) {
    Map<String, Tree> settings = source.hardwareSections(terminal);
    return format == Format.YAML
        ? source.capture(settings, terminal)
        : source.discover(settings, terminal);
  }

  private FabricFile read(Format format) {
    FabricFile file = source.read(terminal);
    // Nothing is started here, but a file that would not run should not be passed on as sound.
    PlacedSm.in(file);
    Installation.in(file);
    if (Scenario.isIn(file)) {
      Scenario.of(file, UnaryOperator.identity());
    }
    if (format == Format.IBNETDISCOVER) {
      file.sections()
          .keySet()
          .forEach(name -> terminal.warn("only YAML can hold the " + name + " section"));
    }
    return file;
  }
}
