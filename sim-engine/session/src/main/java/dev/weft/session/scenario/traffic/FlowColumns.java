package dev.weft.session.scenario.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which column of a flow list holds what, as its heading says. */
final class FlowColumns {
  /** What a column can hold, and the headings that say so. */
  enum Field {
    FROM("(?:from|src|source|sender)(?:[ _-](?:host|node|port))?"),
    TO("(?:to|dst|dest|destination|receiver)(?:[ _-](?:host|node|port))?"),
    SIZE("size|(?=bytes)"),
    START("start[ _-]?time|start|delay");

    private final Pattern heading;

    Field(String names) {
      heading =
          Pattern.compile(
              "(?i)(?:"
                  + names
                  + ")[ _-]*(?:in )?[(\\[]?(bytes|[kmgt]?i?b|[nuµ]s|m?s|min|h)?[)\\]]?");
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Columns that would change the flows, so that passing them over would be a misreading. */
  private static final Pattern SETTING =
      Pattern.compile("(?i)sl|pkey|mtu|op|operation|ack_timeout|retries|connect|count|units?");

  /** Columns whose numbers only label the rows. */
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i)|#|no\\.?|nr\\.?|(.*[ _-])?(id|index|row|flow|number|name|notes?|comments?)");

  /** Those of a list without a heading. */
  static final FlowColumns PLAIN =
      new FlowColumns(Stream.of(Field.values()).map(Field::toString).toList(), Location.of(""));

  private record Column(int index, String unit) {}

  private final List<String> headings;
  private final Map<Field, Column> columns = new EnumMap<>(Field.class);

  FlowColumns(List<String> headings, Location at) {
    this.headings = headings;
    for (int index = 0; index < headings.size(); index++) {
      String heading = headings.get(index);
      for (Field field : Field.values()) {
        Matcher match = field.heading.matcher(heading);
        if (match.matches()) {
          String unit = requireNonNullElse(match.group(1), "").replaceAll("(?i)bytes", "");
          if (unit.matches("[kKMGT]i?b")) {
            throw new InputException(
                at, Quotes.of(unit) + " may mean bits; a size is in bytes, as in size (MB)");
          }
          if (columns.put(field, new Column(index, unit)) != null) {
            throw new InputException(at, "two columns give '" + field + "'; remove one");
          }
        }
      }
      if (SETTING.matcher(heading).matches()) {
        throw new InputException(
            at,
            "a flow has no %s, only from, to, size and start; remove that column"
                .formatted(Quotes.of(heading)));
      }
    }
    for (Field field : List.of(Field.FROM, Field.TO, Field.SIZE)) {
      if (!columns.containsKey(field)) {
        throw new InputException(
            at,
            "no column is headed '"
                + field
                + "'; a flow needs from, to and size, as in from,to,size (MB)");
      }
    }
  }

  /** How many of the fields a row names, as a heading does. */
  static long namedBy(List<String> cells) {
    return Stream.of(Field.values())
        .filter(field -> cells.stream().anyMatch(field.heading.asMatchPredicate()))
        .count();
  }

  /** Whether the heading says only what is true of a list without one. */
  boolean isPlain() {
    return String.join(" ", headings).stripTrailing().matches("(?i)from to size( start)?");
  }

  int count() {
    return headings.size();
  }

  boolean reads(int index) {
    return columns.values().stream().anyMatch(column -> column.index == index);
  }

  /** Empty if the row has nothing there. */
  String cell(Field field, List<String> row) {
    Column column = columns.get(field);
    return column != null && column.index < row.size() ? row.get(column.index) : "";
  }

  /** That of the column's bare numbers, or else empty. */
  String unit(Field field) {
    Column column = columns.get(field);
    return column == null ? "" : column.unit;
  }

  /** The heading of a column that seems to give the start, though it does not say so. */
  Optional<String> unnamedStart(List<String> row) {
    for (int index = 0; index < row.size() && !columns.containsKey(Field.START); index++) {
      if (!reads(index)
          && !row.get(index).isEmpty()
          && isTime(headings.get(index), row.get(index))) {
        return Optional.of(headings.get(index));
      }
    }
    return Optional.empty();
  }

  /** The heading of a column that is not read, although its number may be meant to do something. */
  Optional<String> unreadNumber(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(index -> !reads(index) && row.get(index).matches("\\d[\\d.,:]*"))
        .mapToObj(headings::get)
        .filter(LABEL.asMatchPredicate().negate())
        .findFirst();
  }

  private static boolean isTime(String heading, String cell) {
    return cell.matches("(?i)[\\d.,]+ ?([numµ]?s|min|h)")
        || heading.matches("(?i)(start|delay|begin|offset|time|at)([\\W_].*)?");
  }
}
