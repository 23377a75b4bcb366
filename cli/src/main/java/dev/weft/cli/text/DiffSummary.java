package dev.weft.cli.text;

import dev.weft.api.result.DiffResult;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.text.Words;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code diff} found, for people: one line for each difference. */
public final class DiffSummary {
  private DiffSummary() {}

  public static void print(DiffResult diff, Terminal terminal) {
    Table table = new Table(0, 2, Table.left(8), Table.left(6));
    diff.nodes()
        .forEach(
            node -> table.add(node.change(), node.latest().kind(), words(node, DiffSummary::name)));
    diff.cables().forEach(cable -> table.add(cable.change(), "cable", words(cable)));
    table.print(terminal);
    terminal.println(
        diff.differences() == 0 ? "No differences" : Words.count(diff.differences(), "difference"));
  }

  private static String words(DiffResult.Difference<DiffResult.Cable> difference) {
    DiffResult.Cable now = difference.latest();
    DiffResult.Cable old = difference.before().orElse(now);
    boolean differ =
        old.rate().isPresent() && now.rate().isPresent() && !old.rate().equals(now.rate());
    String rates = differ ? ", " + words(difference, cable -> cable.rate().orElseThrow()) : "";
    String ends = String.join(" -- ", now.ends());
    return switch (difference.change()) {
      case "moved" ->
          now.ends().get(0) + " -- " + words(difference, cable -> cable.ends().get(1)) + rates;
      case "rate" -> ends + rates;
      default -> ends + now.rate().map(rate -> ", " + rate).orElse("");
    };
  }

  private static <T> String words(DiffResult.Difference<T> difference, Function<T, String> name) {
    return Stream.concat(difference.before().stream(), difference.after().stream())
        .map(name)
        .collect(Collectors.joining(" => "));
  }

  private static String name(DiffResult.Node node) {
    return node.name()
        + node.guid()
            .or(() -> Optional.ofNullable(node.portGuid()).map(guid -> "port " + guid))
            .map(guid -> " (" + guid + ")")
            .orElse("");
  }
}
