package dev.weft.session.scenario.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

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

  private static final Pattern SEP = Pattern.compile("(?i)\"?sep=([^\"\\w])\"?[,;\\s]*");
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("#(N/A|NAME\\?|(DIV/0|REF|VALUE|NUM|NULL)!)");
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
  private static final int LINES_ABOVE_HEADING = 50;

  private final String source;
  private final List<String> lines;

  FlowRows(String source, String text) {
    this.source = source;
    lines = text.lines().toList();
  }

  /** Passes on every row but the heading, the title above it, comments and empty ones. */
  void forEach(Consumer<Row> action) {
    Matcher sep = SEP.matcher(lines.get(0));
    boolean hasSep = sep.matches();
    Optional<Heading> found = heading(hasSep ? List.of(sep.group(1)) : DELIMITERS);
    Heading heading =
        found.orElse(
            new Heading(
                hasSep ? 0 : -1, List.of(), hasSep ? Optional.of(sep.group(1)) : Optional.empty()));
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
    for (int index = first; index < Math.min(lines.size(), first + LINES_ABOVE_HEADING); index++) {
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
        .map(each -> new Heading(index, cells(index, each), Optional.of(each)))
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

  private static boolean isComment(String text) {
    return text.startsWith("#") && !FORMULA_ERROR.matcher(text).lookingAt();
  }

  /** None if the line is no record with that delimiter. */
  private List<String> cells(int index, String delimiter) {
    try (CSVParser parser = parse(lines.get(index), delimiter)) {
      return parser.stream().findFirst().map(FlowRows::cells).orElse(List.of());
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  private void readTable(int first, String delimiter, FlowColumns columns, Consumer<Row> action) {
    List<String> body =
        lines.subList(first, lines.size()).stream()
            // In a column that is not read, a # may as well begin a flow's number or note.
            .map(
                line ->
                    isComment(line.strip()) && (columns.reads(0) || !line.contains(delimiter))
                        ? ""
                        : line)
            .toList();
    int index = first;
    try (CSVParser parser = parse(String.join("\n", body), delimiter)) {
      for (CSVRecord record : parser) {
        List<String> cells = cells(record);
        if (isComment(cells.get(0))) {
          throw new InputException(
              at(index), "this may be a comment or a flow; remove the line, or its '#'");
        }
        action.accept(new Row(cells, columns, delimiter.equals(";"), at(index)));
        index = first + (int) parser.getCurrentLineNumber();
      }
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(at(index), "a quote is not closed at the end of its field");
    }
  }

  private static CSVParser parse(String text, String delimiter) throws IOException {
    return CSVParser.parse(
        text,
        CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get());
  }

  private static List<String> cells(CSVRecord record) {
    return record.stream().map(FlowRows::trimmed).toList();
  }

  private static List<String> fields(String line) {
    return FIELD
        .matcher(line)
        .results()
        .map(field -> trimmed(requireNonNullElse(field.group(1), field.group())))
        .filter(field -> !field.isEmpty())
        .takeWhile(field -> !isComment(field))
        .toList();
  }

  /** Spreadsheets pad numbers with spaces that do not break. */
  private static String trimmed(String cell) {
    return cell.replace('\u00a0', ' ').replace('\u202f', ' ').strip();
  }

  private Location at(int index) {
    return new Location(source, index + 1);
  }
}
