package dev.weft.cli.text;

import dev.weft.api.result.CompareResult;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code compare} found, for people. */
public final class CompareSummary {
  private static final String NONE = "-";

  /** One column of the table. */
  public record Column(String heading, boolean isNumber, List<String> cells) {}

  private CompareSummary() {}

  public static void print(CompareResult result, Terminal terminal) {
    terminal.println(title(result));
    terminal.println("");
    List<Column> columns = columns(result);
    Table table =
        new Table(
            0,
            2,
            columns.stream()
                .map(column -> column.isNumber ? Table.right(0) : Table.left(0))
                .toArray(Table.Column[]::new));
    table.add(columns.stream().map(Column::heading).toArray());
    IntStream.range(0, result.rows().size())
        .forEach(row -> table.add(columns.stream().map(column -> column.cells.get(row)).toArray()));
    table.print(terminal);
    if (result.hasFailed()) {
      terminal.println("");
      failures(result).forEach(terminal::println);
    }
  }

  public static String title(CompareResult result) {
    return "%s: %s, %s%s%s"
        .formatted(
            Words.some(workloads(result)),
            Words.count(result.designs().size(), "design"),
            Words.count(result.seeds(), "seed"),
            result.fast() == null ? "" : ", estimated with --fast",
            result.shard() == null ? "" : ", only " + result.shard());
  }

  /** A sentence for each design of which a run failed. */
  public static List<String> failures(CompareResult result) {
    return result.rows().stream()
        .flatMap(
            row ->
                row
                    .failure()
                    .map(
                        cause ->
                            "FAILED %s%s, %s"
                                .formatted(
                                    row.fabric(),
                                    row.values().entrySet().stream()
                                        .map(value -> " " + value)
                                        .collect(Collectors.joining()),
                                    cause))
                    .stream())
        .distinct()
        .toList();
  }

  public static List<Column> columns(CompareResult result) {
    List<Column> columns = new ArrayList<>();
    BiConsumer<String, Function<CompareResult.Row, String>> words =
        (heading, cell) ->
            columns.add(new Column(heading, false, result.rows().stream().map(cell).toList()));
    BiConsumer<String, Function<CompareResult.Row, String>> number =
        (heading, cell) ->
            columns.add(new Column(heading, true, result.rows().stream().map(cell).toList()));
    words.accept("fabric", CompareResult.Row::fabric);
    result.varied().forEach(key -> words.accept(key, row -> row.values().getOrDefault(key, NONE)));
    if (workloads(result).size() > 1
        && result.varied().stream().noneMatch(key -> key.matches("(.*\\.)?(collective|pattern)"))) {
      words.accept("workload", CompareResult.Row::workload);
    }
    number.accept("switches", row -> Words.number(row.switches()));
    number.accept("cables", row -> Words.number(row.cables()));
    switch (result.kind()) {
      case CompareResult.COLLECTIVE -> {
        number.accept("size (B)", row -> Objects.toString(row.bytes(), NONE));
        number.accept("time (us)", row -> mean(row.timeNs(), 3));
        number.accept("busbw (GB/s)", row -> mean(row.busbw(), 0));
      }
      case CompareResult.TRAINING -> number.accept("iteration (us)", row -> mean(row.timeNs(), 3));
      default -> {
        number.accept("time (us)", row -> mean(row.timeNs(), 3));
        number.accept("throughput (Gb/s)", row -> mean(row.throughputGbps(), 0));
        number.accept("slowest flow (Gb/s)", row -> mean(row.slowestFlowGbps(), 0));
      }
    }
    number.accept(
        "relative",
        row ->
            row.relative() == null ? NONE : row.relative().movePointRight(2).toPlainString() + "%");
    number.accept("spread", row -> row.spreadPercent() == null ? NONE : row.spreadPercent() + "%");
    if (result.hasFailed()) {
      words.accept(
          "runs",
          row ->
              row.failed() == 0
                  ? ""
                  : row.failed() + " of " + (row.failed() + row.completed()) + " FAILED");
    }
    return columns;
  }

  private static List<String> workloads(CompareResult result) {
    return result.designs().stream().map(CompareResult.Design::workload).distinct().toList();
  }

  /** With two decimals, or two figures of what is less than 0.1. */
  private static String mean(CompareResult.@Nullable Range range, int shift) {
    if (range == null) {
      return NONE;
    }
    BigDecimal value = range.mean().movePointLeft(shift);
    return value
        .setScale(
            Math.max(2, Math.min(value.scale(), value.scale() - value.precision() + 2)),
            RoundingMode.HALF_UP)
        .toPlainString();
  }
}
