package dev.weft.session.scenario.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.weft.topology.input.CsvText;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Cuts a flow list into rows. Below a heading of its own it is a table. Otherwise it is a plain
 * list, in which spaces, commas and semicolons all part the fields.
 */
final class FlowRows {
  /** {@code mayGroupByPoints} where commas are decimal marks, as they are beside semicolons. */
  record Row(List<String> cells, FlowColumns columns, boolean mayGroupByPoints, Location at) {}

  private record Heading(int index, List<String> cells, Optional<String> delimiter) {}

  /** A field is quoted, or a number with its marks and unit, or else a word. */
  private static final Pattern FIELD =
      Pattern.compile(
          "\"([^\"]*)\""
              + "|(?:(?<=[\\s;])\\d++,)?[\\d.][\\d.eE+]*+(?: ?(?i:[kmgt]?i?b|[numµ]?s|min|h))?(?![^\\s,;])"
              + "|[^\\s,;]+");

  private final String source;
  private final List<String> lines;

  FlowRows(String source, String text) {
    this.source = source;
    lines = text.lines().toList();
  }

  /** Passes on every row but the heading, the title above it, comments and empty ones. */
  void forEach(Consumer<Row> action) {
    Optional<String> sep = CsvText.declaredDelimiter(lines.get(0));
    boolean hasSep = sep.isPresent();
    Optional<Heading> found = heading(CsvText.delimiters(lines.get(0)));
    Heading heading = found.orElse(new Heading(hasSep ? 0 : -1, List.of(), sep));
    FlowColumns columns = found.map(this::columns).orElse(FlowColumns.PLAIN);
    Consumer<Row> ofFlows =
        row -> {
          // Lists that have been joined repeat their heading.
          if (!row.cells.stream().allMatch(String::isEmpty) && !row.cells.equals(heading.cells)) {
            action.accept(row);
          }
        };
    if (heading.delimiter.isPresent()
        && (hasSep || !columns.isPlain() || heading.delimiter.get().equals("|"))) {
      readTable(heading.index + 1, heading.delimiter.get(), columns, ofFlows);
      return;
    }
    for (int index = heading.index + 1; index < lines.size(); index++) {
      ofFlows.accept(
          new Row(
              plainCells(index, heading),
              columns.isPlain() ? FlowColumns.PLAIN : columns,
              lines.get(index).split("#", 2)[0].contains(";"),
              at(index)));
    }
  }

  private FlowColumns columns(Heading heading) {
    if (heading.delimiter.isEmpty()
        && !lines.get(heading.index).matches(".*[,;].*")
        && FlowColumns.namedBy(heading.cells) < heading.cells.size()) {
      throw new InputException(
          at(heading.index),
          "a heading between spaces can have only from, to, size and start; part its columns by commas");
    }
    return new FlowColumns(heading.cells, at(heading.index));
  }

  /** The first line that names columns, if no flow is above it. */
  private Optional<Heading> heading(List<String> delimiters) {
    Optional<Heading> partial = Optional.empty();
    int first = (int) lines.stream().takeWhile(line -> fields(line).isEmpty()).count();
    for (int index = first;
        index < Math.min(lines.size(), first + CsvText.LINES_ABOVE_HEADING);
        index++) {
      List<String> words = fields(lines.get(index));
      Heading best = asHeading(index, words, delimiters);
      long named = words.isEmpty() ? 0 : FlowColumns.namedBy(best.cells);
      boolean hasNumber = best.cells.stream().anyMatch(cell -> cell.matches("\\d.*"));
      if (named >= 3 && !hasNumber && (best.delimiter.isPresent() || named == words.size())) {
        return Optional.of(best);
      }
      if (words.size() >= 3 && words.size() <= 4 && SheetNumbers.isSize(words.get(2))) {
        break;
      }
      if (named >= 1 && !hasNumber && partial.isEmpty()) {
        partial = Optional.of(best);
      }
    }
    return partial;
  }

  /** A line, cut at the delimiter that names the most columns, or else into its words. */
  private Heading asHeading(int index, List<String> words, List<String> delimiters) {
    boolean areAllNames = FlowColumns.namedBy(words) == words.size();
    return delimiters.stream()
        .map(each -> new Heading(index, CsvText.cells(lines.get(index), each), Optional.of(each)))
        .max(Comparator.comparingLong(heading -> FlowColumns.namedBy(heading.cells)))
        .filter(heading -> FlowColumns.namedBy(heading.cells) >= (areAllNames ? words.size() : 2))
        .orElse(new Heading(index, words, Optional.empty()));
  }

  /** A plain list's fields run together, but a spreadsheet's empty cell keeps its place. */
  private List<String> plainCells(int index, Heading heading) {
    List<String> fields = fields(lines.get(index));
    if (heading.delimiter.isEmpty() || fields.isEmpty() || fields.size() >= heading.cells.size()) {
      return fields;
    }
    List<String> cells = List.of(lines.get(index).split(heading.delimiter.get(), -1));
    return cells.size() == heading.cells.size() && cells.stream().limit(3).anyMatch(String::isEmpty)
        ? cells
        : fields;
  }

  private void readTable(int first, String delimiter, FlowColumns columns, Consumer<Row> action) {
    CsvText.forEachRow(
        lines.subList(first, lines.size()),
        at(first),
        delimiter,
        columns.reads(0),
        (cells, at) -> {
          if (CsvText.isComment(cells.get(0))) {
            throw at.error("this may be a comment or a flow; remove the line, or its '#'");
          }
          action.accept(new Row(cells, columns, delimiter.equals(";"), at));
        });
  }

  private static List<String> fields(String line) {
    return FIELD
        .matcher(line)
        .results()
        .map(field -> CsvText.trimmed(requireNonNullElse(field.group(1), field.group())))
        .filter(field -> !field.isEmpty())
        .takeWhile(field -> !CsvText.isComment(field))
        .toList();
  }

  private Location at(int index) {
    return new Location(source, index + 1);
  }
}
