package dev.weft.topology.capture;

import dev.weft.topology.Node;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The sections of ibdiagnet2.db_csv, each a CSV table. Columns go by name, whatever its case. The
 * file holds M_Keys and SM_Keys, so no message repeats a cell.
 */
final class DbCsv {
  private static final Pattern MARK = Pattern.compile("\"?(START|END)_(\\w+)\"?[,\\s]*");
  private static final Set<String> NO_VALUE = Set.of("", "N/A", "NA", "ERR", "-1");

  /** ibdiagnet does not escape the quotes in a description. */
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT
          .builder()
          .setIgnoreEmptyLines(false)
          .setIgnoreSurroundingSpaces(true)
          .setTrailingData(true)
          .get();

  /** {@code location} is that of its START line. */
  private record Section(List<String> lines, Location location) {}

  /** One line of a section. */
  record Row(String section, Map<String, Integer> columns, CSVRecord cells, Location location) {
    /** Empty if the section has no such column. */
    String text(String column) {
      Integer index = columns.get(column.toLowerCase(Locale.ROOT));
      return index == null ? "" : cells.get(index);
    }

    boolean has(String column) {
      return !NO_VALUE.contains(text(column));
    }

    /** Decimal or hexadecimal, of up to 64 bits. */
    long number(String column) {
      String text = text(column);
      boolean isHex = text.regionMatches(true, 0, "0x", 0, 2);
      try {
        return isHex ? Long.parseUnsignedLong(text.substring(2), 16) : Long.parseUnsignedLong(text);
      } catch (NumberFormatException e) {
        throw location.error(
            columns.containsKey(column.toLowerCase(Locale.ROOT))
                ? column + " is not a whole number"
                : section + " has no column " + column);
      }
    }

    long number(String column, long otherwise) {
      return has(column) ? number(column) : otherwise;
    }

    int within(String column, int min, int max) {
      long value = number(column);
      if (value < min || value > max) {
        throw location.error("%s is not from %d to %d", column, min, max);
      }
      return (int) value;
    }

    int upTo(String column, int max, int otherwise) {
      return has(column) ? within(column, 0, max) : otherwise;
    }

    /** The port that this row is about. */
    CaptureFacts.Port port(String guidColumn, String numberColumn) {
      return new CaptureFacts.Port(number(guidColumn), within(numberColumn, 0, Node.MAX_PORTS));
    }
  }

  private final Map<String, List<Section>> sections = new HashMap<>();
  private final Location source;

  DbCsv(String text, Location source) {
    this.source = source;
    List<String> lines = text.lines().map(String::strip).toList();
    String open = "";
    int start = 0;
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = MARK.matcher(lines.get(i));
      if (!mark.matches()) {
        continue;
      }
      if (open.isEmpty() && mark.group(1).equals("START")) {
        open = mark.group(2).toUpperCase(Locale.ROOT);
        start = i + 1;
      } else if (mark.group(1).equals("END") && mark.group(2).equalsIgnoreCase(open)) {
        sections
            .computeIfAbsent(open, name -> new ArrayList<>())
            .add(new Section(lines.subList(start, i), source.atLine(start)));
        open = "";
      } else if (open.isEmpty()) {
        throw source.atLine(i + 1).error("this ends a section that has no START line");
      } else {
        break;
      }
    }
    if (!open.isEmpty()) {
      throw source.atLine(start).error("this section has no END line; the file may be cut off");
    }
  }

  static boolean isTelling(String line) {
    return line.contains("START_")
        && line.matches("\"?START_(NODES|PORTS|LINKS|RUN_INFO)\"?[,\\s]*");
  }

  /** The rows of a section that every file has. */
  List<Row> require(String name) {
    if (!sections.containsKey(name)) {
      throw source.error("this db_csv has no " + name + " section; the file may be cut off");
    }
    return rows(name);
  }

  /** A section is parsed only when it is wanted, since those of cables are often malformed. */
  List<Row> rows(String name) {
    List<Section> found = sections.getOrDefault(name, List.of());
    if (found.size() > 1) {
      throw found
          .get(1)
          .location
          .error("this is a second " + name + " section; give one run of ibdiagnet at a time");
    }
    return found.isEmpty() ? List.of() : parse(name, found.get(0));
  }

  private static List<Row> parse(String name, Section section) {
    List<Row> rows = new ArrayList<>();
    Map<String, Integer> columns = new HashMap<>();
    int width = 0;
    Location at = section.location.atLine(section.location.line() + 1);
    String table =
        section.lines.stream()
            .map(line -> line.startsWith("#") ? "" : line)
            .collect(Collectors.joining("\n"));
    try (CSVParser parser = CSVParser.parse(table, FORMAT)) {
      for (CSVRecord cells : parser) {
        int used = used(cells);
        if (used > 0 && width == 0) {
          width = used;
          for (int i = 0; i < width; i++) {
            columns.putIfAbsent(cells.get(i).strip().toLowerCase(Locale.ROOT), i);
          }
        } else if (used > 0 && (cells.size() < width || used > width)) {
          throw at.error(
              "this row has %d values, but %s has %d columns", cells.size(), name, width);
        } else if (used > 0) {
          rows.add(new Row(name, columns, cells, at));
        }
        at = at.atLine(section.location.line() + (int) parser.getCurrentLineNumber() + 1);
      }
    } catch (IOException | UncheckedIOException e) {
      throw at.error("a quote in this row is never closed");
    }
    return rows;
  }

  /** A spreadsheet pads every row to the width of the widest section. */
  private static int used(CSVRecord cells) {
    int count = cells.size();
    while (count > 0 && cells.get(count - 1).isEmpty()) {
      count--;
    }
    return count;
  }
}
