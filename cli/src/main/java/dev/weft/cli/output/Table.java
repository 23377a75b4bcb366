package dev.weft.cli.output;

import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays text out in columns. Each is as wide as its widest cell, or as its least width. */
public final class Table {
  public record Column(int leastWidth, boolean isRightAligned) {}

  private final String indent;
  private final String gap;
  private final List<Column> columns;
  private final List<List<String>> rows = new ArrayList<>();

  /** Any further columns are aligned to the left. */
  public Table(int indent, int gap, Column... columns) {
    this.indent = " ".repeat(indent);
    this.gap = " ".repeat(gap);
    this.columns = List.of(columns);
  }

  public static Table withHeadings(Object... headings) {
    return new Table(0, 2).add(headings);
  }

  public static Column left(int leastWidth) {
    return new Column(leastWidth, false);
  }

  public static Column right(int leastWidth) {
    return new Column(leastWidth, true);
  }

  public Table add(Object... cells) {
    rows.add(Stream.of(cells).map(cell -> Words.printable(cell.toString())).toList());
    return this;
  }

  public List<String> lines() {
    int count = rows.isEmpty() ? 0 : rows.get(0).size();
    int[] widths =
        IntStream.range(0, count)
            .map(
                index ->
                    rows.stream()
                        .mapToInt(row -> row.get(index).length())
                        .reduce(column(index).leastWidth, Math::max))
            .toArray();
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  public void print(Terminal terminal) {
    lines().forEach(terminal::println);
  }

  private String line(List<String> row, int[] widths) {
    StringJoiner line = new StringJoiner(gap, indent, "");
    for (int index = 0; index < widths.length; index++) {
      String padding = " ".repeat(widths[index] - row.get(index).length());
      line.add(column(index).isRightAligned ? padding + row.get(index) : row.get(index) + padding);
    }
    return line.toString().stripTrailing();
  }

  private Column column(int index) {
    return index < columns.size() ? columns.get(index) : left(0);
  }
}
