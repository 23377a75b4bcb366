package dev.weft.topology.plan;

import dev.weft.topology.input.CsvText;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads one file of a plan. Its four columns may stand anywhere among others. */
public final class PlanReader {
  static final List<String> COLUMNS = List.of("StartDevice", "StartPort", "EndDevice", "EndPort");

  private static final String START = "(start|source|src|from|a)";
  private static final String END = "(end|destination|dest|dst|to|b)";
  private static final List<Pattern> TITLES =
      List.of(
          title(START, "device"), title(START, "port"), title(END, "device"), title(END, "port"));

  /** A longer line is no heading, and is not worth cutting into cells. */
  private static final int LONGEST_HEADING = 1 << 16;

  /** For each of the {@link #COLUMNS}, the places of the cells that name it. */
  private record Heading(int index, String delimiter, List<List<Integer>> places) {
    long named() {
      return places.stream().filter(found -> !found.isEmpty()).count();
    }
  }

  private final String text;
  private final Location source;
  private final Heading heading;

  private PlanReader(String text, Location source, Heading heading) {
    this.text = text;
    this.source = source;
    this.heading = heading;
  }

  /** Empty unless a line near the top names most of a plan's columns. */
  public static Optional<PlanReader> of(String text, Location source) {
    List<String> top = text.lines().limit(CsvText.LINES_ABOVE_HEADING).toList();
    return IntStream.range(0, top.size())
        .filter(
            index ->
                top.get(index).length() < LONGEST_HEADING
                    && top.get(index).toLowerCase(Locale.ROOT).contains("device"))
        .boxed()
        .flatMap(
            index ->
                CsvText.delimiters(top.get(0)).stream()
                    .map(
                        delimiter ->
                            new Heading(
                                index,
                                delimiter,
                                places(CsvText.cells(top.get(index), delimiter)))))
        .filter(heading -> heading.named() >= COLUMNS.size() - 1)
        .max(Comparator.comparingLong(Heading::named))
        .map(heading -> new PlanReader(text, source, heading));
  }

  /** {@code warn} is told of rows that have only one end, as a spare port has. */
  public List<CablingPlan.Row> rows(Consumer<String> warn) {
    List<Integer> columns = IntStream.range(0, COLUMNS.size()).mapToObj(this::place).toList();
    List<CablingPlan.Row> rows = new ArrayList<>();
    List<Location> halves = new ArrayList<>();
    CsvText.forEachRow(
        text.lines().skip(heading.index + 1L).toList(),
        source.atLine(heading.index + 2),
        heading.delimiter,
        columns.contains(0),
        (cells, at) -> {
          List<String> four = columns.stream().map(column -> cell(cells, column)).toList();
          boolean hasStart = !(four.get(0) + four.get(1)).isEmpty();
          boolean hasEnd = !(four.get(2) + four.get(3)).isEmpty();
          if (hasStart != hasEnd) {
            halves.add(at);
          } else if (hasStart && !repeatsHeading(four, cells, at)) {
            rows.add(row(four, at));
          }
        });
    if (!halves.isEmpty()) {
      warn.accept(
          halves
              .get(0)
              .say("left out " + Words.count(halves.size(), "row") + " with only one end"));
    }
    if (rows.isEmpty()) {
      throw source.error("the plan has no cable below its heading");
    }
    return rows;
  }

  /** Parts that have been joined repeat their heading. */
  private boolean repeatsHeading(List<String> four, List<String> cells, Location at) {
    if (places(four).stream().filter(found -> !found.isEmpty()).count() < 2) {
      return false;
    }
    if (!places(cells).equals(heading.places)) {
      throw at.error(
          "this heading has its columns in other places than the first; keep the parts as files in a folder");
    }
    return true;
  }

  private static CablingPlan.Row row(List<String> four, Location at) {
    for (int column = 0; column < COLUMNS.size(); column++) {
      String cell = four.get(column);
      if (cell.isEmpty()) {
        throw at.error(
            COLUMNS.get(column) + " is empty; fill it in, or remove a row that is no cable");
      } else if (cell.startsWith("=") || CsvText.isFormulaError(cell)) {
        throw at.error(
            "%s is %s, a formula or its failure; save the values",
            COLUMNS.get(column), Quotes.of(cell));
      }
    }
    return new CablingPlan.Row(
        new CablingPlan.End(four.get(0), four.get(1)),
        new CablingPlan.End(four.get(2), four.get(3)),
        at);
  }

  /** A leading apostrophe is a spreadsheet's mark for text. */
  private static String cell(List<String> cells, int column) {
    String cell = column < cells.size() ? cells.get(column) : "";
    return (cell.startsWith("'") ? cell.substring(1) : cell).replaceAll("\\s+", " ");
  }

  private int place(int column) {
    List<Integer> found = heading.places.get(column);
    if (found.size() != 1) {
      throw source
          .atLine(heading.index + 1)
          .error(
              "a plan needs one column %s, and this heading has %s",
              COLUMNS.get(column), found.isEmpty() ? "none" : found.size());
    }
    return found.get(0);
  }

  private static List<List<Integer>> places(List<String> cells) {
    List<String> words =
        cells.stream()
            .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("^#\\s*(fields:)?|[\\s_.-]", ""))
            .toList();
    return TITLES.stream()
        .map(
            title ->
                IntStream.range(0, words.size())
                    .filter(place -> title.matcher(words.get(place)).matches())
                    .boxed()
                    .toList())
        .toList();
  }

  private static Pattern title(String side, String part) {
    return Pattern.compile(side + part + "|" + part + side);
  }
}
