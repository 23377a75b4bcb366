package dev.weft.cli.text;

import dev.weft.api.result.CompareResult;
import dev.weft.topology.output.CsvRows;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of {@code compare}, for spreadsheets. Every kind of workload has the same columns. */
public final class CompareCsv {
  private static final List<String> RANGES =
      List.of("time_ns", "busbw", "throughput_gbps", "slowest_flow_gbps");

  private CompareCsv() {}

  public static void write(CompareResult result, Writer out) throws IOException {
    List<Object> headings = new ArrayList<>(List.of("fabric"));
    result.varied().forEach(key -> headings.add(CsvRows.text(key)));
    headings.addAll(List.of("workload", "switches", "cables", "bytes"));
    RANGES.forEach(name -> headings.addAll(List.of(name, name + "_min", name + "_max")));
    headings.addAll(List.of("relative", "spread_percent", "completed", "failed", "failure"));
    CsvRows.write(out, headings.toArray());
    for (CompareResult.Row row : result.rows()) {
      List<Object> cells = new ArrayList<>(List.of(CsvRows.text(row.fabric())));
      result.varied().forEach(key -> cells.add(value(row.values().getOrDefault(key, ""))));
      cells.addAll(
          List.of(
              CsvRows.text(row.workload()),
              row.switches(),
              row.cables(),
              Objects.toString(row.bytes(), "")));
      cells.addAll(cells(row.timeNs()));
      cells.addAll(cells(row.busbw()));
      cells.addAll(cells(row.throughputGbps()));
      cells.addAll(cells(row.slowestFlowGbps()));
      cells.addAll(
          List.of(
              Objects.toString(row.relative(), ""),
              Objects.toString(row.spreadPercent(), ""),
              row.completed(),
              row.failed(),
              CsvRows.text(row.failure().orElse(""))));
      CsvRows.write(out, cells.toArray());
    }
  }

  /** A plain number stays one, to be plotted. A spreadsheet would take 2:1 for a time of day. */
  private static String value(String text) {
    if (text.matches("(0|[1-9]\\d{0,14})(\\.\\d+)?|true|false")) {
      return text;
    }
    return text.matches("[\\d.]+:[\\d.:]+") ? "'" + text : CsvRows.text(text);
  }

  private static List<String> cells(CompareResult.@Nullable Range range) {
    return range == null
        ? List.of("", "", "")
        : Stream.of(range.mean(), range.min(), range.max()).map(BigDecimal::toPlainString).toList();
  }
}
