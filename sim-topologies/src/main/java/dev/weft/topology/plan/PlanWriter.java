package dev.weft.topology.plan;

import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNames;
import dev.weft.topology.output.CsvRows;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes a plan with a row for each cable, switch by switch and port by port. */
public final class PlanWriter {

  private PlanWriter() {}

  /** The links that get a row. */
  public static List<Link> cables(Topology topology) {
    return topology.links().stream().filter(link -> PlannedFabric.isCable(topology, link)).toList();
  }

  public static void write(Topology topology, Appendable out) throws IOException {
    CsvRows.write(out, Stream.concat(PlanReader.COLUMNS.stream(), Stream.of("Rate")).toArray());
    for (Link link : cables(topology)) {
      CablingPlan.End start = end(topology.node(link.a()), link.a().port());
      CablingPlan.End end = end(topology.node(link.b()), link.b().port());
      CsvRows.write(
          out,
          CsvRows.text(start.device()),
          CsvRows.text(start.port()),
          CsvRows.text(end.device()),
          CsvRows.text(end.port()),
          link.isRateAssumed() ? "" : link.rate());
    }
  }

  private static CablingPlan.End end(Node node, int port) {
    if (node.kind() == NodeKind.CA && NodeNames.isNamed(node)) {
      return new CablingPlan.End(
          node.host(),
          node.host() + " " + node.hca() + (node.portCount() == 1 ? "" : " Port " + port));
    }
    return DirectorChip.of(node)
        .filter(chip -> chip.isLeaf() && chip.name().equals(node.name()))
        .map(
            chip ->
                new CablingPlan.End(
                    chip.director(),
                    String.format(
                        Locale.ROOT, "Blade %02d_Port %d/%d", chip.blade(), chip.unit(), port)))
        .orElse(new CablingPlan.End(node.host(), "Port " + port));
  }
}
