package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.graph.SubnetGraph;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.sm.Drain;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.capture.NodeNameMap;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Active links between switches that no table sends any port's LID over. */
final class UnusedLinks {
  private final CheckContext check;
  private final Set<SubnetPort> ends = new HashSet<>();

  /** One end of each. */
  private final List<SubnetPort> links;

  UnusedLinks(CheckContext check) {
    this.check = check;
    int[] lids =
        check.subnet.endPorts().stream()
            .filter(port -> Lids.isUnicast(port.lid()))
            .flatMapToInt(port -> IntStream.range(port.lid(), port.lid() + (1 << port.lmc())))
            .toArray();
    Set<SubnetPort> idle = new HashSet<>();
    for (SwitchTables table : check.inspection.tables) {
      BitSet used = new BitSet();
      IntStream.of(lids).map(table::outputPort).forEach(used::set);
      table.node().physicalPorts().stream()
          .filter(port -> table.isUnicastComplete() && !used.get(port.number()))
          .forEach(idle::add);
    }
    links =
        check.links.stream()
            .filter(
                port ->
                    PortFacts.isActive(port)
                        && !port.node().equals(port.farEnd().node())
                        && idle.containsAll(PortFacts.ends(port)))
            .toList();
    links.forEach(port -> ends.addAll(PortFacts.ends(port)));
  }

  boolean isEmpty() {
    return links.isEmpty();
  }

  /** The graph of the Active links, without these. */
  SwitchGraph rest() {
    SwitchGraph.Builder rest =
        new SubnetGraph(check.subnet.switches())
            .graph(port -> PortFacts.isActive(port) && !ends.contains(port));
    check.forwarding().graph().destinations().forEach(rest::add);
    return rest.build();
  }

  /** One end of each that a drain does not account for. It names switches as a manager does. */
  List<SubnetPort> outside(Drain drain) {
    Map<SubnetNode, String> names = check.subnet.names(NodeNameMap.NONE);
    Predicate<SubnetPort> isDrained =
        port ->
            Stream.of(requireNonNull(names.get(port.node())), Guids.format(port.node().guid()))
                .flatMap(
                    node -> Stream.of(new Drain.Part(node, 0), new Drain.Part(node, port.number())))
                .anyMatch(drain.parts()::containsKey);
    return links.stream()
        .filter(isDrained.or(port -> isDrained.test(port.farEnd())).negate())
        .toList();
  }
}
