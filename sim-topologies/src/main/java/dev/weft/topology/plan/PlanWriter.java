package dev.weft.topology.plan;

import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNames;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** Writes a plan with a row for each cable, switch by switch and port by port. */
public final class PlanWriter {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  /** What a spreadsheet would take for a formula, a number, a truth value or a date. */
  private static final Pattern NOT_TEXT =
      Pattern.compile(
          "(?is)[=+@'\\s-].*|[\\d.][\\d.e+-]*|true|false"
              + "|[\\d.-]*(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
              + "|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)[\\d.-]*");

  private PlanWriter() {}

  /** The links that get a row. */
  public static List<Link> cables(Topology topology) {
    return topology.links().stream().filter(link -> PlannedFabric.isCable(topology, link)).toList();
  }

  public static void write(Topology topology, Appendable out) throws IOException {
    FORMAT.printRecord(
        out, Stream.concat(PlanReader.COLUMNS.stream(), Stream.of("Rate")).toArray());
    for (Link link : cables(topology)) {
      CablingPlan.End start = end(topology.node(link.a()), link.a().port());
      CablingPlan.End end = end(topology.node(link.b()), link.b().port());
      FORMAT.printRecord(
          out,
          text(start.device()),
          text(start.port()),
          text(end.device()),
          text(end.port()),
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

  private static String text(String cell) {
    return NOT_TEXT.matcher(cell).matches() ? "'" + cell : cell;
  }
}
