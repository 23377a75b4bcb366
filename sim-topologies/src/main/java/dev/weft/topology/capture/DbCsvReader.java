package dev.weft.topology.capture;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.DuplicateGuids;
import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.capture.CaptureFacts.Detail;
import dev.weft.topology.capture.CaptureFacts.Port;
import dev.weft.topology.capture.DbCsv.Row;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the nodes and cables of ibdiagnet2.db_csv. {@link DbCsvDetails} reads the rest. */
final class DbCsvReader {
  private static final int INIT = 2;
  private static final int ARMED = 3;

  private final Map<Long, Row> nodes = new LinkedHashMap<>();
  private final Map<Port, Row> ports = new LinkedHashMap<>();
  private final Map<Port, Port> farEnds = new HashMap<>();
  private final Map<Long, Integer> indexes = new HashMap<>();
  private final LongSet guids = new LongOpenHashSet();

  /** The best that any cabled port of a node supports. */
  private final Map<Long, Rate> supported = new HashMap<>();

  private final AssumedRates assumedRates = new AssumedRates();
  private final CaptureFacts facts;
  private final Consumer<String> warnings;

  private DbCsvReader(CaptureFacts facts, Consumer<String> warnings) {
    this.facts = facts;
    this.warnings = warnings;
  }

  static Topology read(
      String text, Location source, Consumer<String> warnings, CaptureFacts facts) {
    return new DbCsvReader(facts, warnings).read(new DbCsv(text, source), source);
  }

  private Topology read(DbCsv file, Location source) {
    file.require("NODES").forEach(this::addNode);
    file.require("PORTS").forEach(this::addPort);
    List<Row> links = file.require("LINKS").stream().filter(this::addCable).toList();
    DbCsvDetails details = new DbCsvDetails(file, ports, this::isSwitch, facts, warnings);
    NodeNames names = new NodeNames();
    nodes.forEach((guid, row) -> names.add(kind(row), guid, row.text("NodeDesc")));
    TopologyBuilder builder = new TopologyBuilder(source);
    nodes.forEach(
        (guid, row) ->
            indexes.put(
                guid, builder.add(node(row, names.get(indexes.size()), details), row.location())));
    links.forEach(row -> builder.link(link(row), row.location()));
    assumedRates.report(warnings);
    if (!facts.lidUnknown.isEmpty()) {
      warnings.accept(
          source.say(
              "a GUID is assumed for "
                  + Words.count(facts.lidUnknown.size(), "port")
                  + " sharing one with another plane of the same adapter"));
    }
    details.master().ifPresent(port -> builder.origin(ref(port)));
    return builder.build();
  }

  private void addNode(Row row) {
    long guid = row.number("NodeGUID");
    Row earlier = nodes.putIfAbsent(guid, row);
    if (earlier != null) {
      String cause =
          "duplicate GUID "
              + Guids.format(guid)
              + ": the node at "
              + earlier.location()
              + " has it too";
      throw new DuplicateGuids(
          List.of(
              new DuplicateGuids.Clash(
                  List.of(NodeNames.id(kind(row), guid)), row.location(), cause)));
    }
    guids.add(guid);
  }

  private void addPort(Row row) {
    Port port = row.port("NodeGuid", "PortNum");
    Row node = nodes.get(port.nodeGuid());
    if (node == null) {
      throw row.location().error("the node of this port is not in NODES");
    }
    row.within(
        "PortNum",
        kind(node) == NodeKind.SWITCH ? 0 : 1,
        node.within("NumPorts", 1, Node.MAX_PORTS));
    Row earlier = ports.putIfAbsent(port, row);
    if (earlier != null) {
      throw row.location().error("this port is also listed at " + earlier.location());
    }
    guids.add(row.number("PortGuid", 0));
    if (row.has("PortState")) {
      facts.shown.add(Detail.PORT_STATES);
    }
  }

  /** Returns false for a cable that has been listed from its other end. */
  private boolean addCable(Row row) {
    Port a = row.port("NodeGuid1", "PortNum1");
    Port b = row.port("NodeGuid2", "PortNum2");
    if (b.equals(farEnds.put(a, b))) {
      return false;
    }
    farEnds.put(b, a);
    for (Port end : List.of(a, b)) {
      if (!nodes.containsKey(end.nodeGuid())) {
        throw row.location().error("a node of this cable is not in NODES");
      }
      Row port = ports.get(end);
      if (port != null) {
        long state = port.number("PortState", 0);
        if (state == INIT || state == ARMED) {
          facts.notActive.add(end);
        }
        DbCsvRates.supported(port, port)
            .ifPresent(
                rate -> {
                  supported.merge(end.nodeGuid(), rate, Rate::max);
                  facts.shown.add(Detail.SUPPORTED_RATES);
                });
      }
    }
    return true;
  }

  private boolean isSwitch(long guid) {
    Row node = nodes.get(guid);
    return node != null && kind(node) == NodeKind.SWITCH;
  }

  private static NodeKind kind(Row node) {
    return List.of(NodeKind.CA, NodeKind.SWITCH, NodeKind.ROUTER)
        .get(node.within("NodeType", 1, 3) - 1);
  }

  private Node node(Row row, String name, DbCsvDetails details) {
    long guid = row.number("NodeGUID");
    NodeKind kind = kind(row);
    int portCount = row.within("NumPorts", 1, Node.MAX_PORTS);
    List<Port> cabled =
        IntStream.rangeClosed(1, portCount)
            .mapToObj(number -> new Port(guid, number))
            .filter(farEnds::containsKey)
            .toList();
    long systemGuid = row.number("SystemImageGUID", 0);
    return new Node(
        kind,
        name,
        NodeNames.fitted(row.text("NodeDesc"), row.location(), warnings),
        guid,
        systemGuid == 0 ? guid : systemGuid,
        row.upTo("VendorID", 0xFF_FFFF, Node.MELLANOX),
        row.upTo("DeviceID", 0xFFFF, Node.plainDeviceId(kind)),
        portCount,
        kind == NodeKind.SWITCH && details.hasEnhancedPort0(guid),
        cabled.stream()
            .map(port -> ability(port, kind))
            .reduce(Rate::max)
            .orElse(EnabledRates.DEFAULT_RATE),
        cabled.stream().map(this::mtu).max(Comparator.naturalOrder()).orElse(Mtu.DEFAULT),
        kind == NodeKind.SWITCH ? List.of(managementPort(row)) : endPorts(guid, portCount),
        false,
        details.firmware(guid));
  }

  /**
   * A simulated node has one rate for all its ports. So where a switch's port supports less than
   * its others, as a split one does, the adapter on it takes that limit. Its link would otherwise
   * seem slow.
   */
  private Rate ability(Port port, NodeKind kind) {
    Port far = requireNonNull(farEnds.get(port));
    Rate own = supported.getOrDefault(port.nodeGuid(), Rate.SLOWEST);
    Row near = ports.get(port);
    Row beyond = ports.get(far);
    if (kind == NodeKind.SWITCH || near == null || beyond == null) {
      return own;
    }
    Rate ofNodes = own.min(supported.getOrDefault(far.nodeGuid(), Rate.SLOWEST));
    return DbCsvRates.supported(near, beyond).filter(rate -> !rate.equals(ofNodes)).orElse(own);
  }

  private EndPort managementPort(Row node) {
    long guid = node.number("NodeGUID");
    Row row = ports.get(new Port(guid, 0));
    // Old versions list no port 0, and repeat its LID on the others.
    row = row == null ? ports.get(new Port(guid, 1)) : row;
    long portGuid = node.number("PortGUID", 0);
    return row == null
        ? new EndPort(0, guid, Lids.NONE, 0)
        : endPort(0, portGuid == 0 ? guid : portGuid, row);
  }

  private List<EndPort> endPorts(long guid, int count) {
    List<EndPort> ends = new ArrayList<>();
    LongSet own = new LongOpenHashSet();
    for (int number = 1; number <= count; number++) {
      Port port = new Port(guid, number);
      Row row = ports.get(port);
      long portGuid = row == null ? 0 : row.number("PortGuid", 0);
      if (row != null && portGuid != 0 && own.add(portGuid)) {
        ends.add(endPort(number, portGuid, row));
      } else {
        ends.add(new EndPort(number, PortGuids.invent(guid, number, guids), Lids.NONE, 0, true));
        if (portGuid != 0) {
          facts.lidUnknown.add(port);
        }
      }
    }
    return PortGuids.unmarkUnseen(
        guid, ends, number -> farEnds.containsKey(new Port(guid, number)));
  }

  private static EndPort endPort(int number, long guid, Row row) {
    int lid = row.upTo("LID", Lids.PERMISSIVE, Lids.NONE);
    return new EndPort(
        number, guid, Lids.isUnicast(lid) ? lid : Lids.NONE, row.upTo("LMC", Lids.MAX_LMC, 0));
  }

  private Link link(Row row) {
    Port a = row.port("NodeGuid1", "PortNum1");
    Port b = row.port("NodeGuid2", "PortNum2");
    Optional<Rate> rate =
        Stream.of(a, b)
            .map(ports::get)
            .filter(Objects::nonNull)
            .flatMap(port -> DbCsvRates.active(port).stream())
            .reduce(Rate::min);
    if (rate.isEmpty()) {
      assumedRates.add(EnabledRates.DEFAULT_RATE, row.location());
    }
    return new Link(
        ref(a), ref(b), rate.orElse(EnabledRates.DEFAULT_RATE), mtu(a).min(mtu(b)), rate.isEmpty());
  }

  private Mtu mtu(Port port) {
    Row row = ports.get(port);
    return Mtu.ofCode(row == null ? 0 : row.upTo("MTUCap", 15, 0)).orElse(Mtu.DEFAULT);
  }

  private PortRef ref(Port port) {
    return new PortRef(requireNonNull(indexes.get(port.nodeGuid())), port.number());
  }
}
