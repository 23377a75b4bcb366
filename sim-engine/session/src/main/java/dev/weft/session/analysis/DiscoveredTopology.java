package dev.weft.session.analysis;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.EndPort;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.capture.PortGuids;
import dev.weft.topology.input.Location;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A discovered subnet as a topology, with the names that a capture of it would get. */
public final class DiscoveredTopology {
  private static final Location SOURCE = Location.of("--hardware");

  private final TopologyBuilder builder = new TopologyBuilder(SOURCE);
  private final Map<SubnetNode, Integer> indexes = new HashMap<>();
  private final LongSet guids = new LongOpenHashSet();
  private final Topology topology;

  /** A link of unknown rate is recorded as 1xSDR, with a warning. */
  public DiscoveredTopology(Subnet subnet, NodeNameMap nameMap, Consumer<String> warn) {
    Map<SubnetNode, String> names = subnet.names(NodeNameMap.NONE);
    subnet.nodes().forEach(node -> guids.add(node.guid()));
    subnet.endPorts().forEach(port -> guids.add(port.guid()));
    for (SubnetNode node : subnet.nodes()) {
      indexes.put(node, builder.add(node(node, requireNonNull(names.get(node))), SOURCE));
    }
    for (SubnetPort port : subnet.linkedPorts()) {
      SubnetPort peer = port.farEnd();
      if (indexes.containsKey(peer.node()) && ref(port).compareTo(ref(peer)) < 0) {
        Optional<Rate> rate = port.rate().or(peer::rate);
        if (rate.isEmpty()) {
          warn.accept(port + ": its rate is unknown to weft, and is taken for " + Rate.SLOWEST);
        }
        Mtu mtu = mtu(port).min(mtu(peer));
        builder.link(
            new Link(ref(port), ref(peer), rate.orElse(Rate.SLOWEST), mtu, rate.isEmpty()), SOURCE);
      }
    }
    builder.origin(ref(subnet.localPort()));
    topology = nameMap.applyTo(builder.build());
  }

  public Topology topology() {
    return topology;
  }

  /** The same with other names. Its nodes and links keep their order. */
  public Topology namedBy(Function<SubnetNode, String> names) {
    Map<Long, String> byGuid =
        indexes.keySet().stream().collect(Collectors.toMap(SubnetNode::guid, names));
    return new Topology(
        topology.nodes().stream()
            .map(node -> node.withName(requireNonNull(byGuid.get(node.guid()))))
            .toList(),
        topology.links(),
        topology.origin());
  }

  /** The topology's links that have one of these ports at an end. */
  public List<Link> linksOf(List<SubnetPort> ports) {
    Set<String> wanted =
        ports.stream()
            .map(port -> port.node().guid() + ":" + port.number())
            .collect(Collectors.toSet());
    Predicate<PortRef> isWanted =
        end -> wanted.contains(topology.node(end).guid() + ":" + end.port());
    return wanted.isEmpty()
        ? List.of()
        : topology.links().stream()
            .filter(link -> isWanted.test(link.a()) || isWanted.test(link.b()))
            .toList();
  }

  private Node node(SubnetNode node, String name) {
    Struct info = node.info();
    List<SubnetPort> ends = node.isSwitch() ? List.of(node.port(0)) : node.physicalPorts();
    return new Node(
        node.kind(),
        name,
        // Each byte that is not UTF-8 has become a character of three, which might not fit.
        node.description().replace('\uFFFD', '_'),
        node.guid(),
        info.getLong(NodeInfo.SYSTEM_IMAGE_GUID),
        info.get(NodeInfo.VENDOR_ID),
        info.get(NodeInfo.DEVICE_ID),
        node.portCount(),
        node.hasEnhancedPort0(),
        Rate.SLOWEST,
        node.physicalPorts().stream()
            .filter(port -> port.peer() != null)
            .map(DiscoveredTopology::mtu)
            .max(Comparator.naturalOrder())
            .orElse(Mtu.DEFAULT),
        PortGuids.unmarkUnseen(
            node.guid(),
            ends.stream().map(this::endPort).toList(),
            number -> node.port(number).peer() != null),
        false);
  }

  private EndPort endPort(SubnetPort port) {
    long guid =
        port.guid() != 0 ? port.guid() : PortGuids.invent(port.node().guid(), port.number(), guids);
    return new EndPort(
        port.number(),
        guid,
        Lids.isUnicast(port.lid()) ? port.lid() : Lids.NONE,
        port.lmc(),
        port.guid() == 0);
  }

  private static Mtu mtu(SubnetPort port) {
    return Mtu.ofCode(port.info().get(PortInfo.MTU_CAP)).orElse(Mtu.DEFAULT);
  }

  private PortRef ref(SubnetPort port) {
    return new PortRef(requireNonNull(indexes.get(port.node())), port.number());
  }
}
