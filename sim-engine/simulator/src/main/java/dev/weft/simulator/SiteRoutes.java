package dev.weft.simulator;

import dev.weft.management.routing.Destination;
import dev.weft.management.routing.GivenRoutes;
import dev.weft.management.routing.SwitchGraph;
import dev.weft.topology.EndPort;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.tables.SiteTables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A site's tables as a manager's setting, which also says what subnet they are for. */
final class SiteRoutes {
  private final SwitchGraph.Builder graph = new SwitchGraph.Builder();
  private final BitSet lids = new BitSet();

  private SiteRoutes() {}

  static GivenRoutes of(SiteTables tables, Topology topology) {
    return new SiteRoutes().build(tables, topology);
  }

  private GivenRoutes build(SiteTables tables, Topology topology) {
    List<Node> switches = new ArrayList<>();
    int[] numbers = new int[topology.nodes().size()];
    for (int index = 0; index < numbers.length; index++) {
      Node node = topology.nodes().get(index);
      boolean hasTable = tables.bySwitch().containsKey(node.guid());
      numbers[index] = hasTable ? graph.addSwitch(node.portCount()) : SwitchGraph.NO_SWITCH;
      if (hasTable) {
        switches.add(node);
        addDestination(node, 0, numbers[index], 0);
      }
    }
    // Switches come first in a topology, so a link that has one has it at its lesser end.
    for (Link link : topology.links()) {
      int home = numbers[link.a().node()];
      int peer = numbers[link.b().node()];
      if (home != SwitchGraph.NO_SWITCH && peer != SwitchGraph.NO_SWITCH) {
        graph.link(home, link.a().port(), peer, link.b().port());
      } else if (home != SwitchGraph.NO_SWITCH && !topology.node(link.b()).isSwitch()) {
        addDestination(topology.node(link.b()), link.b().port(), home, link.a().port());
      }
    }
    return new GivenRoutes(
        graph.build(),
        switches.stream().mapToLong(Node::guid).toArray(),
        switches.stream().map(node -> tables.bySwitch().get(node.guid())).toList());
  }

  /** A LID that two ports hold goes to the first. The manager will renumber one, and reroute. */
  private void addDestination(Node node, int port, int home, int homePort) {
    EndPort end = node.endPort(port);
    int after = end.lid() + (1 << end.lmc());
    if (end.lid() != Lids.NONE && lids.get(end.lid(), after).isEmpty()) {
      lids.set(end.lid(), after);
      boolean isHost = Node.carriesTraffic(node.kind(), node.description());
      graph.add(new Destination(end.lid(), end.lmc(), home, homePort, isHost));
    }
  }
}
