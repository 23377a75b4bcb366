package dev.weft.topology.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A table as a spreadsheet saves it, whichever delimiter it chose. */
public final class CsvText {
  /** How far down a heading is looked for, below titles and notes. */
  public static final int LINES_ABOVE_HEADING = 50;

  private static final Pattern SEP = Pattern.compile("(?i)\"?sep=([^\"\\w])\"?[,;\\s]*");
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("#(N/A|NAME\\?|(DIV/0|REF|VALUE|NUM|NULL)!)");
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

  private CsvText() {}

  /** The delimiter that a first line such as {@code sep=;} declares. */
  public static Optional<String> declaredDelimiter(String firstLine) {
    Matcher sep = SEP.matcher(firstLine);
    return sep.matches() ? Optional.of(sep.group(1)) : Optional.empty();
  }

  /** Those that a table with this first line may have. */
  public static List<String> delimiters(String firstLine) {
    return declaredDelimiter(firstLine).map(List::of).orElse(DELIMITERS);
  }

  /** Whether a cell begins with what a spreadsheet shows for a failed formula. */
  public static boolean isFormulaError(String text) {
    return FORMULA_ERROR.matcher(text).lookingAt();
  }

  public static boolean isComment(String text) {
    return text.startsWith("#") && !isFormulaError(text);
  }

  /** None if the line is no record with that delimiter. */
  public static List<String> cells(String line, String delimiter) {
    try (CSVParser parser = parse(line, delimiter)) {
      return parser.stream().findFirst().map(CsvText::cells).orElse(List.of());
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  /**
   * Passes on each record with its line. A comment becomes one empty cell.
   *
   * @param start where the first of these lines is
   * @param readsFirstColumn if not, a # there may as well begin a row's number or note
   */
  public static void forEachRow(
      List<String> lines,
      Location start,
      String delimiter,
      boolean readsFirstColumn,
      BiConsumer<List<String>, Location> action) {
    String body =
        lines.stream()
            .map(
                line ->
                    isComment(line.strip()) && (readsFirstColumn || !line.contains(delimiter))
                        ? ""
                        : line)
            .collect(Collectors.joining("\n"));
    Location at = start;
    try (CSVParser parser = parse(body, delimiter)) {
      for (CSVRecord record : parser) {
        action.accept(cells(record), at);
        at = start.atLine(start.line() + (int) parser.getCurrentLineNumber());
      }
    } catch (IOException | UncheckedIOException e) {
      throw at.error("a quote is not closed at the end of its field");
    }
  }

  /** Spreadsheets pad numbers with spaces that do not break. */
  public static String trimmed(String cell) {
    return cell.replace('\u00a0', ' ').replace('\u202f', ' ').strip();
  }

  private static CSVParser parse(String text, String delimiter) throws IOException {
    return CSVParser.parse(
        text,
        CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get());
  }

  private static List<String> cells(CSVRecord record) {
    return record.stream().map(CsvText::trimmed).toList();
  }
}
