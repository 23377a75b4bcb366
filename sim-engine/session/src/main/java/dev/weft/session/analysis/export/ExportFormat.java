package dev.weft.session.analysis.export;

import dev.weft.management.sm.Secrets;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.capture.NetFileWriter;
import dev.weft.topology.export.DotWriter;
import dev.weft.topology.export.SlurmTree;
import dev.weft.topology.export.SlurmWriter;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.YamlWriter;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import dev.weft.topology.plan.PlanWriter;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** A format that a fabric can be written in. */
public enum ExportFormat {
  YAML,
  IBNETDISCOVER,
  DOT,
  CSV,
  SLURM_CONF,
  SLURM_YAML;

  public static final String NAMES = "yaml, ibnetdiscover, dot, csv, slurm-conf or slurm-yaml";

  public static ExportFormat named(String name) {
    List<String> names =
        Arrays.stream(values())
            .map(f -> f.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    return values()[
        names.indexOf(ValueType.oneOf(names).read(new Tree.Scalar(name, Location.of("--to"))))];
  }

  public boolean isSlurm() {
    return this == SLURM_CONF || this == SLURM_YAML;
  }

  /** {@code warn} is told what the format cannot say truly. */
  public OutputFiles.Content of(FabricFile file, Consumer<String> warn) {
    return of(file, Optional.empty(), warn);
  }

  /** Likewise, where {@code on} chooses among the fabrics that Slurm could be told of. */
  public OutputFiles.Content of(FabricFile file, Optional<PortRef> on, Consumer<String> warn) {
    long assumed =
        this == YAML || this == IBNETDISCOVER
            ? file.topology().nodes().stream().filter(Node::hasAssumedGuids).count()
            : 0;
    if (assumed > 0) {
      warn.accept(
          "some GUIDs of " + Words.count(assumed, "node") + " are only assumed, and are marked so");
    }
    return switch (this) {
      case YAML -> {
        OutputFiles.Content yaml = out -> YamlWriter.write(file, out);
        yield file.sections().values().stream().anyMatch(Secrets::areIn)
            ? OutputFiles.secret(yaml)
            : yaml;
      }
      case IBNETDISCOVER -> out -> NetFileWriter.write(file.topology(), out);
      case DOT -> out -> DotWriter.write(file, out);
      case CSV -> {
        if (PlanWriter.cables(file.topology()).isEmpty()) {
          throw Location.of(file.name()).error("a plan needs a cable, and this fabric has none");
        }
        yield out -> PlanWriter.write(file.topology(), out);
      }
      case SLURM_CONF, SLURM_YAML -> {
        SlurmTree tree = new SlurmTree(file.topology(), on, Location.of(file.name()));
        tree.notes().forEach(warn);
        yield this == SLURM_CONF
            ? out -> SlurmWriter.conf(tree, out)
            : out -> SlurmWriter.yaml(tree, out);
      }
    };
  }
}
