package dev.weft.session.analysis.export;

import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.Overrides;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.CaptureSection;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How to write a fabric in another format.
 *
 * @param on for Slurm, a port of the fabric that it is to be told of
 */
public record Export(ExportFormat format, boolean anonymizes, Optional<String> on) {
  /** {@code target} is where it will be written, or is empty for a stream. */
  public OutputFiles.Content of(FabricSpec spec, Optional<Path> target, Consumer<String> warn) {
    // Nothing is started here, but a file that would not run should not be passed on as sound.
    spec.scenario().ifPresent(steps -> spec.newPlan().schedule(steps));
    if (format == ExportFormat.IBNETDISCOVER) {
      spec.file().sections().keySet().stream()
          .filter(
              name -> !name.equals(CaptureSection.NAME) || spec.capture().orElseThrow().hasStates())
          .forEach(name -> warn.accept("only YAML can hold the " + name + " section"));
    }
    if (format != ExportFormat.YAML && !anonymizes) {
      FabricFile cabling = ExportOrder.ofCabling(spec.file());
      return format.of(cabling, portIn(cabling.topology()), warn);
    }
    // Pseudonyms are numbered in this order, and so are the same in every format.
    FabricSpec sorted = ExportOrder.of(spec);
    FabricFile shown = anonymizes ? Anonymizer.anonymize(sorted, warn) : sorted.file();
    return format.of(Relocation.of(shown, target), portIn(sorted.topology()), warn);
  }

  /** A snapshot is written as it was read, even if it would not run. It names no other file. */
  public OutputFiles.Content ofSnapshot(FabricFile snapshot, Consumer<String> warn) {
    return anonymizes
        ? of(FabricSpec.of(snapshot, new InputFiles(), Overrides.NONE), Optional.empty(), warn)
        : format.of(snapshot, portIn(snapshot.topology()), warn);
  }

  private Optional<PortRef> portIn(Topology topology) {
    return on.map(name -> PortFinder.find(topology, name, Location.of("--on")));
  }
}
