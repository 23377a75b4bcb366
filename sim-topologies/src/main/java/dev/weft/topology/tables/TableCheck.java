package dev.weft.topology.tables;

import dev.weft.topology.EndPort;
import dev.weft.topology.FarEnds;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects tables entry by entry, and refuses those that cannot be this fabric's. */
final class TableCheck {
  private static final String MISMATCH = "the tables do not belong to this fabric: ";

  /** Entries of one kind, which get one warning. */
  private static final class Oddity {
    @Nullable String first;
    long count;

    void add(Supplier<String> example) {
      first = count++ == 0 ? example.get() : first;
    }

    void report(String outcome, Consumer<String> warnings) {
      if (first != null) {
        warnings.accept(
            String.format(Locale.ROOT, "%s; such entries, %,d in all, %s", first, count, outcome));
      }
    }
  }

  /** One switch's table, while it is read. */
  final class Table {
    private final int index;
    private final Node node;
    private final Location location;
    private final byte[] ports = SiteTables.emptyTable(topLid);

    private final boolean isFromDump;

    private Table(int index, Location location, boolean isFromDump) {
      this.isFromDump = isFromDump;
      this.index = index;
      this.location = location;
      node = topology.nodes().get(index);
    }

    String name() {
      return node.name();
    }

    void expectLid(int lid) {
      EndPort own = node.endPort(0);
      if (lid < own.lid() || lid >= own.lid() + (1 << own.lmc())) {
        throw mismatch(
            location, "%s has LID %d here, but %d in the fabric", name(), lid, own.lid());
      }
    }

    void put(int lid, int port, Location at) {
      if (port == (SiteTables.NO_ROUTE & 0xFF)) {
        return;
      }
      if (lid > topLid || owners[lid] == null) {
        stale.add(() -> "%s: no port of the fabric has LID %d".formatted(at, lid));
        return;
      }
      if (port > node.portCount()) {
        throw mismatch(at, "%s, but %s", sends(lid, port), PortFinder.noSuchPort(node, port));
      }
      PortRef exit = new PortRef(index, port);
      PortRef next = port == 0 ? exit : farEnds.of(exit).orElse(null);
      if (next == null) {
        astray.add(() -> at + ": " + sends(lid, port) + ", which has no cable");
      } else if ((port == 0 || !topology.node(next).isSwitch()) && !holds(next, lid)) {
        String cause =
            "%s, which is %s, but that LID is %s's"
                .formatted(sends(lid, port), topology.name(next), topology.name(owners[lid]));
        // This is the only sign that a .fdbs is older or newer than the capture.
        // A file's own tables were read together with its LIDs.
        if (isFromDump) {
          throw mismatch(at, "%s", cause);
        }
        astray.add(() -> at + ": " + cause);
      }
      ports[lid] = (byte) port;
    }

    /** OpenSM's folder holds each table in two formats, so a repeat is no fault. */
    void close() {
      Table earlier = tables.putIfAbsent(node.guid(), this);
      int lid = earlier == null ? -1 : Arrays.mismatch(earlier.ports, ports);
      if (earlier != null && lid >= 0) {
        throw location.error(
            "%s already has a table at %s, which differs at LID %d", name(), earlier.location, lid);
      }
    }

    private String sends(int lid, int port) {
      return "%s sends LID %d to port %d".formatted(name(), lid, port);
    }
  }

  private final Topology topology;
  private final FarEnds farEnds;
  private final PortRef[] owners = new PortRef[Lids.MAX_UNICAST + 1 + (1 << Lids.MAX_LMC)];
  private final Map<Long, PortRef> byGuid = new HashMap<>();
  private final Map<String, Integer> switchesByName = new LinkedHashMap<>();
  private final Map<Long, Table> tables = new HashMap<>();
  private final Oddity stale = new Oddity();
  private final Oddity astray = new Oddity();
  private int topLid;

  TableCheck(Topology topology, Location source) {
    this.topology = topology;
    farEnds = new FarEnds(topology);
    IntStream.range(0, topology.nodes().size()).forEach(this::enrol);
    if (topLid == 0) {
      throw source.error(
          "tables go by LID, but no port of the fabric has one; use a capture taken while the subnet was up");
    }
  }

  int topLid() {
    return topLid;
  }

  Table open(long guid, Location location) {
    PortRef port = byGuid.get(guid);
    if (port == null || !topology.node(port).isSwitch()) {
      throw mismatch(location, "it has no switch %s", Guids.format(guid));
    }
    return new Table(port.node(), location, true);
  }

  Table open(String name, Location location) {
    Integer index = switchesByName.get(name);
    if (index == null) {
      throw mismatch(
          location,
          "it has no switch %s%s",
          Quotes.of(name),
          Spelling.hint(name, switchesByName.keySet()));
    }
    return new Table(index, location, false);
  }

  /** Checks a dump's owner of a LID. The port may have left, and the capture may lack its LMC. */
  void expectOwner(int lid, long guid, Location at) {
    PortRef named = byGuid.get(guid);
    if (named != null && holds(named, lid)) {
      return;
    }
    if (lid <= topLid && owners[lid] != null) {
      throw mismatch(
          at,
          "LID %d is that of %s here, but of %s (%s) in the fabric",
          lid,
          Guids.format(guid),
          topology.name(owners[lid]),
          Guids.format(endPort(owners[lid]).guid()));
    }
    int base = named == null ? Lids.NONE : endPort(named).lid();
    if (named != null
        && base != Lids.NONE
        && (lid < base || lid - base >= Math.min(Integer.lowestOneBit(base), 1 << Lids.MAX_LMC))) {
      throw mismatch(
          at, "%s has LID %d here, but %d in the fabric", topology.name(named), lid, base);
    }
  }

  /** Names the switches that have no table, if there are any. */
  Optional<String> lack() {
    List<Node> lacking =
        topology.nodes().stream()
            .filter(node -> node.isSwitch() && !tables.containsKey(node.guid()))
            .toList();
    if (lacking.isEmpty()) {
      return Optional.empty();
    }
    String first = lacking.get(0).name() + " (" + Guids.format(lacking.get(0).guid()) + ")";
    String more = lacking.size() == 1 ? "" : ", nor for " + (lacking.size() - 1) + " more switches";
    return Optional.of("there is no table for " + first + more);
  }

  SiteTables finish(Consumer<String> warnings) {
    stale.report("are left out", warnings);
    astray.report("lose their packets", warnings);
    return new SiteTables(
        tables.values().stream()
            .collect(Collectors.toMap(table -> table.node.guid(), table -> table.ports)));
  }

  private void enrol(int index) {
    Node node = topology.nodes().get(index);
    if (node.isSwitch()) {
      switchesByName.put(node.name(), index);
      byGuid.put(node.guid(), new PortRef(index, 0));
    }
    for (EndPort port : node.endPorts()) {
      PortRef ref = new PortRef(index, port.number());
      byGuid.put(port.guid(), ref);
      if (Lids.isUnicast(port.lid())) {
        Arrays.fill(owners, port.lid(), port.lid() + (1 << port.lmc()), ref);
        topLid = Math.max(topLid, port.lid() + (1 << port.lmc()) - 1);
      }
    }
  }

  private boolean holds(PortRef ref, int lid) {
    EndPort port = endPort(ref);
    return port.lid() != Lids.NONE && lid >= port.lid() && lid < port.lid() + (1 << port.lmc());
  }

  private EndPort endPort(PortRef ref) {
    return topology.node(ref).endPort(ref.port());
  }

  private static InputException mismatch(Location at, String format, Object... arguments) {
    return at.error(MISMATCH + format, arguments);
  }
}
