package dev.weft.topology.capture;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.Guids;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads ibdiagnet2.net_dump, which has a table of ports for each switch. */
final class NetDumpReader {
  private static final Pattern SWITCH =
      Pattern.compile("\"(.*)\",[^,\"]*+,\\s*+0x(\\p{XDigit}{1,16}),\\s*+LID\\s++(\\d{1,5})");
  private static final Pattern HEADING = Pattern.compile("#\\s*+:\\s*+IB#\\s*+:");
  private static final Pattern GUID = Pattern.compile("0x\\p{XDigit}{1,16}");

  /** A cage and a port within it, which only that switch's own table turns into a number. */
  private static final Pattern SWITCH_LABEL = Pattern.compile("\\d+(/\\d+)+|sw\\d.*");

  private static final int MOST_ADAPTER_PORTS = 4;
  private static final String DAMAGED = "this line of a net_dump is damaged or cut off";

  private record Switch(String description, long guid, int lid) {}

  /** One port of a switch, by the columns' names in lower case. */
  private record Row(Switch owner, Map<String, String> cells, Location location) {
    String get(String column) {
      return cells.getOrDefault(column, "");
    }

    int number(String column) {
      return number(column, get(column));
    }

    int number(String column, String text) {
      if (!text.matches("\\d{1,5}")) {
        throw location.error(
            "expected a number under "
                + column.toUpperCase(Locale.ROOT)
                + ", not "
                + Quotes.of(text));
      }
      return Integer.parseInt(text);
    }
  }

  private final List<Row> rows = new ArrayList<>();

  /** For each switch, its ports' numbers by their labels. */
  private final Map<Long, Map<String, Integer>> labels = new HashMap<>();

  private final List<SeenPort> facingSilence = new ArrayList<>();
  private List<String> columns = List.of();
  private @Nullable Switch current;

  private NetDumpReader() {}

  static boolean isTelling(String line) {
    return line.startsWith("\"")
        ? SWITCH.matcher(line).matches()
        : HEADING.matcher(line).lookingAt();
  }

  static Topology read(
      String text, Location source, Consumer<String> warnings, CaptureFacts facts) {
    NetDumpReader reader = new NetDumpReader();
    StrayLines strays = new StrayLines();
    for (LineCursor in = new LineCursor(text, source.source()); in.nextLine(); ) {
      if (!reader.take(in)) {
        strays.skip(in);
      }
    }
    strays.report(warnings);
    if (reader.rows.isEmpty()) {
      throw source.error("this net_dump lists no port; the file may be cut off");
    }
    List<LinkLine> lines = reader.lines();
    LinkList.warnOfSilence(reader.facingSilence, warnings);
    Topology topology = LinkList.ofEveryPort(lines, source, warnings);
    facts.takeStates(lines);
    return topology;
  }

  private boolean take(LineCursor in) {
    String line = in.line().replace('\u00a0', ' ');
    if (HEADING.matcher(line).lookingAt()) {
      columns =
          Stream.of(line.split(":"))
              .map(name -> name.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT))
              .toList();
      if (!columns.containsAll(
          List.of("sta", "neighbor guid", "n#", "nlid", "neighbor description"))) {
        throw in.error(
            "this heading lacks one of Sta, Neighbor Guid, N#, NLID and Neighbor Description");
      }
    } else if (line.startsWith("\"")) {
      Matcher node = LinkLine.match(SWITCH, in, "a net_dump");
      current =
          new Switch(
              node.group(1),
              HexFormat.fromHexDigitsToLong(node.group(2)),
              Integer.parseInt(node.group(3)));
      labels.putIfAbsent(current.guid, new HashMap<>());
    } else if (line.matches("[\\w/]+\\s*:\\s*\\d+\\s*(:.*)?")) {
      addRow(line, in);
    } else {
      return line.startsWith("#");
    }
    return true;
  }

  private void addRow(String line, LineCursor in) {
    Switch owner = current;
    if (owner == null || columns.isEmpty()) {
      throw in.error("this port belongs to no switch: its line or the heading is missing above it");
    }
    // The description comes last, and has colons of its own.
    String[] values = line.split(":", columns.size());
    Map<String, String> cells = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      cells.put(columns.get(i), values[i].strip());
    }
    Row row = new Row(owner, cells, in.location());
    if (values.length < columns.size() && !isDown(row)) {
      throw in.error(DAMAGED);
    }
    if (row.number("ib#") != 0) {
      requireNonNull(labels.get(owner.guid)).put(row.get("#"), row.number("ib#"));
      rows.add(row);
    }
  }

  private static boolean isDown(Row row) {
    return row.get("sta").equalsIgnoreCase("DOWN");
  }

  /** Adapters have no table, so each gets the line that it would have had. */
  private List<LinkLine> lines() {
    List<LinkLine> ofAdapters = new ArrayList<>();
    List<LinkLine> ofSwitches = new ArrayList<>();
    for (Row row : rows) {
      SeenPort near =
          new SeenPort(row.number("ib#"), row.owner.lid, row.owner.description, row.location);
      near.kind = NodeKind.SWITCH;
      near.guid = row.owner.guid;
      if (isDown(row) || !row.cells.getOrDefault("neighbor guid", "").startsWith("0x")) {
        ofSwitches.add(new LinkLine(near, null, null));
        if (!isDown(row)) {
          facingSilence.add(near);
        }
        continue;
      }
      near.isWaiting = row.get("sta").matches("(?i)INI.*|ARM.*");
      SeenPort far = farEnd(row);
      Rate rate = rate(row);
      ofSwitches.add(new LinkLine(near, far, rate));
      if (!far.isOnSwitch()) {
        ofAdapters.add(new LinkLine(far, near, rate));
      }
    }
    ofAdapters.addAll(ofSwitches);
    return ofAdapters;
  }

  private SeenPort farEnd(Row row) {
    String quoted = row.get("neighbor description");
    if (!GUID.matcher(row.get("neighbor guid")).matches() || !quoted.matches("\".*\"")) {
      throw row.location.error(DAMAGED);
    }
    long guid = HexFormat.fromHexDigitsToLong(row.get("neighbor guid").substring(2));
    String label = row.get("n#");
    Integer listed = labels.getOrDefault(guid, Map.of()).get(label);
    if (listed == null && SWITCH_LABEL.matcher(label).matches()) {
      throw row.location.error(
          "port %s of %s is never listed, so the file may be cut off",
          Quotes.of(label), Guids.format(guid));
    }
    int number =
        listed != null ? listed : row.number("n#", label.substring(label.lastIndexOf('/') + 1));
    SeenPort far =
        new SeenPort(
            number, row.number("nlid"), quoted.substring(1, quoted.length() - 1), row.location);
    boolean isSwitch =
        labels.containsKey(guid) || number > MOST_ADAPTER_PORTS || quoted.startsWith("\"MF0;");
    far.kind = isSwitch ? NodeKind.SWITCH : NodeKind.CA;
    far.guid = guid;
    return far;
  }

  private static @Nullable Rate rate(Row row) {
    String speed = row.get("lsa");
    return Rate.named(row.get("lwa") + SubnetListReader.speedName(speed)).orElse(null);
  }
}
