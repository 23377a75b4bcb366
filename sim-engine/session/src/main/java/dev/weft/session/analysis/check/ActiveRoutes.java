package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SubnetGraph;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The Active links of a subnet, and where its tables take the traffic between its adapters.
 *
 * @param tables by the graph's numbers
 * @param routes those of packets that keep their order
 * @param groupRoutes those of packets that choose, if any switch lets them
 * @param unaddressed adapters' ports that are Active without a LID
 */
record ActiveRoutes(
    SwitchGraph graph,
    List<SwitchTables> tables,
    SwitchExits exits,
    AllRoutes routes,
    Optional<GroupRoutes> groupRoutes,
    List<SubnetPort> unaddressed,
    Map<SubnetNode, Integer> numbers) {
  static ActiveRoutes of(Inspection inspection, Predicate<SubnetPort> isSound) {
    List<SwitchTables> tables = inspection.tables;
    SubnetGraph numbers = new SubnetGraph(inspection.subnet().switches());
    SwitchGraph.Builder builder = numbers.graph(PortFacts::isActive);
    List<SubnetPort> unaddressed = new ArrayList<>();
    for (SubnetPort port : inspection.subnet().endPorts()) {
      if (port.node().isSwitch() || !PortFacts.isActive(port) || !isSound.test(port)) {
        continue;
      }
      if (Lids.isUnicast(port.lid())) {
        numbers.destination(port, PortFacts.isHost(port.node())).ifPresent(builder::add);
      } else {
        unaddressed.add(port);
      }
    }
    SwitchGraph graph = builder.build();

    Map<SubnetNode, Integer> places = new HashMap<>();
    tables.forEach(table -> places.put(table.node(), places.size()));
    SwitchExits exits = new SwitchExits(inspection, places);
    return new ActiveRoutes(
        graph,
        tables,
        exits,
        new AllRoutes(graph, exits::steady),
        inspection.portGroups.isEmpty()
            ? Optional.empty()
            : Optional.of(new GroupRoutes(graph, exits)),
        unaddressed,
        places);
  }

  int number(SubnetNode node) {
    return requireNonNull(numbers.get(node));
  }

  /** The port by which a switch sends a packet that keeps its order. */
  int steadyPort(SubnetPort at, int lid) {
    return exits.steady(number(at.node()), lid);
  }

  SubnetNode node(int sw) {
    return tables.get(sw).node();
  }

  SubnetPort port(Destination to) {
    return node(to.home()).port(to.port()).farEnd();
  }
}
