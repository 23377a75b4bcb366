package dev.weft.topology.file;

import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.file.LinkEnds.End;
import dev.weft.topology.file.NodeTable.Row;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The links of a file: chooses the ports that it left open, and trains each link. */
final class Cables {
  static final Key<String> ENDS =
      new Key<>("ends", ValueType.text(), "the two ends, as in 'node1 -- leaf1:1'");

  static final Key<Boolean> RATE_ASSUMED =
      new Key<>("rate_assumed", ValueType.bool(), "whether the rate is only a stand-in");
  static final ValueType<Entry> ENTRY =
      ValueType.either(
          ValueType.located(ValueType.text()).map(Entry::of),
          ValueType.mapping(Keys.of("a link", ENDS, NodeKeys.RATE, RATE_ASSUMED, NodeKeys.MTU))
              .map(Entry::of));

  private static final int MAX_LINKS = 1_000_000;

  /** One item of {@code links}. */
  record Entry(
      String ends,
      Optional<Rate> rate,
      boolean isRateAssumed,
      Optional<Mtu> mtu,
      Location location) {
    static Entry of(Located<String> ends) {
      return new Entry(ends.value(), Optional.empty(), false, Optional.empty(), ends.location());
    }

    static Entry of(Values values) {
      return new Entry(
          values.require(ENDS),
          values.get(NodeKeys.RATE),
          values.get(RATE_ASSUMED).orElse(false),
          values.get(NodeKeys.MTU),
          values.location(ENDS));
    }
  }

  private record Cable(End a, End b, Entry entry) {}

  private final NodeTable nodes;
  private final Consumer<String> warnings;
  private final List<Cable> cables = new ArrayList<>();
  private final Map<PortRef, Link> inherited = new LinkedHashMap<>();
  private final Map<PortRef, PortRef> inheritedPeers = new HashMap<>();
  private final List<BitSet> taken;

  Cables(NodeTable nodes, Consumer<String> warnings) {
    this.nodes = nodes;
    this.warnings = warnings;
    this.taken = Stream.generate(BitSet::new).limit(nodes.rows().size()).toList();
  }

  /** Takes over the links of the topology whose nodes the table starts with. */
  void inherit(Topology base) {
    for (Link link : base.links()) {
      inherited.put(link.a(), retrained(link, base));
      inheritedPeers.put(link.a(), link.b());
      inheritedPeers.put(link.b(), link.a());
      taken.get(link.a().node()).set(link.a().port());
      taken.get(link.b().node()).set(link.b().port());
    }
  }

  void add(Entry entry) {
    LinkEnds ends = LinkEnds.parse(entry.ends, nodes, entry.location);
    if (cables.size() + ends.left().size() > MAX_LINKS) {
      throw entry.location.error("more than the limit of 1,000,000 links");
    }
    for (int i = 0; i < ends.left().size(); i++) {
      cables.add(new Cable(reserve(ends.left().get(i)), reserve(ends.right().get(i)), entry));
    }
  }

  /** Plugs everything in. Inherited links go first, so that a clash is blamed on the new one. */
  void plugInto(TopologyBuilder builder, Location inheritedFrom) {
    List<Link> own = cables.stream().map(this::train).toList();
    for (Link link : own) {
      forgetInherited(link.a(), link.b());
      forgetInherited(link.b(), link.a());
    }
    for (Link link : inherited.values()) {
      builder.link(link, inheritedFrom);
    }
    for (int i = 0; i < own.size(); i++) {
      builder.link(own.get(i), cables.get(i).entry.location);
    }
    List<Entry> assumed = cables.stream().map(Cable::entry).filter(Entry::isRateAssumed).toList();
    if (!assumed.isEmpty()) {
      warnings.accept(
          "%s: the rate of %s is only assumed"
              .formatted(assumed.get(0).location, Words.count(assumed.size(), "link")));
    }
  }

  boolean isCabled(Row row) {
    return !taken.get(row.index).isEmpty();
  }

  private void forgetInherited(PortRef a, PortRef b) {
    inherited.computeIfPresent(a, (port, link) -> link.b().equals(b) ? null : link);
  }

  /**
   * A link that ran at the best of both ends follows their new settings, and a slower one never
   * gets faster. An assumed rate is replaced if the file states the rates of both ends.
   */
  private Link retrained(Link link, Topology base) {
    Node oldA = base.node(link.a());
    Node oldB = base.node(link.b());
    Node a = row(link.a()).node;
    Node b = row(link.b()).node;
    Rate rate = a.rate().min(b.rate());
    boolean isStated = link.isRateAssumed() && row(link.a()).hasOwnRate && row(link.b()).hasOwnRate;
    boolean fullRate = isStated || link.rate().equals(oldA.rate().min(oldB.rate()));
    boolean fullMtu = link.mtu() == oldA.mtu().min(oldB.mtu());
    return new Link(
        link.a(),
        link.b(),
        fullRate ? rate : rate.min(link.rate()),
        fullMtu ? a.mtu().min(b.mtu()) : link.mtu(),
        link.isRateAssumed() && !isStated);
  }

  private Link train(Cable cable) {
    Entry entry = cable.entry;
    PortRef a = choosePort(cable.a, cable.b, entry.location);
    PortRef b = choosePort(cable.b, cable.a, entry.location);
    Rate rate = entry.rate.orElse(row(a).node.rate().min(row(b).node.rate()));
    Mtu mtu = entry.mtu.orElse(row(a).node.mtu().min(row(b).node.mtu()));
    for (Row end : List.of(row(a), row(b))) {
      if (end.hasOwnRate && !rate.min(end.node.rate()).equals(rate)) {
        rate = rate.min(end.node.rate());
        warnings.accept(entry.location + ": " + end.node.name() + " limits this link to " + rate);
      }
      if (mtu.min(end.node.mtu()) != mtu) {
        mtu = end.node.mtu();
        warnings.accept(
            entry.location + ": " + end.node.name() + " limits this link to an MTU of " + mtu);
      }
    }
    return new Link(a, b, rate, mtu, entry.isRateAssumed);
  }

  private End reserve(End end) {
    if (end.port() != End.ANY_PORT && end.port() <= Node.MAX_PORTS) {
      taken.get(end.candidates().get(0).index).set(end.port());
    }
    return end;
  }

  private PortRef choosePort(End end, End other, Location location) {
    if (end.port() != End.ANY_PORT) {
      return new PortRef(end.candidates().get(0).index, end.port());
    }
    // An open end keeps the port that is already cabled to the one that the other end names.
    PortRef peer = inheritedPeers.get(new PortRef(other.candidates().get(0).index, other.port()));
    if (peer != null && end.candidates().contains(row(peer))) {
      return peer;
    }
    for (Row row : end.candidates()) {
      int port = taken.get(row.index).nextClearBit(1);
      if (port <= row.node.portCount()) {
        taken.get(row.index).set(port);
        return new PortRef(row.index, port);
      }
    }
    throw location.error(noFreePort(end));
  }

  /** A generated or imported switch has no entry to change, so the message shows one. */
  private String noFreePort(End end) {
    int ports = end.candidates().stream().mapToInt(row -> row.node.portCount()).sum();
    Stream<End> ends = cables.stream().flatMap(cable -> Stream.of(cable.a, cable.b));
    long enough = ports + ends.filter(end::equals).count();
    String example =
        end.candidates().get(0).node.isSwitch() && enough <= Node.MAX_PORTS
            ? ", as in 'switches: {%s: {ports: %d}}'".formatted(end.name(), enough)
            : "";
    return "%s has no free port for this link; raise its 'ports' from %d%s, or cable another node"
        .formatted(end.name(), ports, example);
  }

  private Row row(PortRef port) {
    return nodes.rows().get(port.node());
  }
}
