package dev.weft.simulator;

import static java.util.Objects.requireNonNull;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.routing.GivenRoutes;
import dev.weft.topology.EndPort;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.tables.SiteTables;
import java.util.ArrayList;
import java.util.List;

/** Turns a site's tables into a manager's setting, which also says what subnet they are for. */
final class SiteRoutes {
  private SiteRoutes() {}

  /** A LID that two ports hold goes to the first. The manager will renumber one, and reroute. */
  static GivenRoutes of(SiteTables tables, Topology topology) {
    SwitchGraph.Builder graph = new SwitchGraph.Builder();
    List<Node> switches = new ArrayList<>();
    int[] numbers = new int[topology.nodes().size()];
    for (int index = 0; index < numbers.length; index++) {
      Node node = topology.nodes().get(index);
      boolean hasTable = tables.bySwitch().containsKey(node.guid());
      numbers[index] = hasTable ? graph.addSwitch(node.portCount()) : SwitchGraph.NO_SWITCH;
      if (hasTable) {
        switches.add(node);
        graph.claim(destination(node, 0, numbers[index], 0));
      }
    }
    // Switches come first in a topology, so a link that has one has it at its lesser end.
    for (Link link : topology.links()) {
      int home = numbers[link.a().node()];
      int peer = numbers[link.b().node()];
      if (home != SwitchGraph.NO_SWITCH && peer != SwitchGraph.NO_SWITCH) {
        graph.link(home, link.a().port(), peer, link.b().port());
      } else if (home != SwitchGraph.NO_SWITCH && !topology.node(link.b()).isSwitch()) {
        graph.claim(destination(topology.node(link.b()), link.b().port(), home, link.a().port()));
      }
    }
    return new GivenRoutes(
        graph.build(),
        switches.stream().mapToLong(Node::guid).toArray(),
        switches.stream()
            .map(node -> new Lft(requireNonNull(tables.bySwitch().get(node.guid()))))
            .toList());
  }

  private static Destination destination(Node node, int port, int home, int homePort) {
    EndPort end = node.endPort(port);
    boolean isHost = Node.carriesTraffic(node.kind(), node.description());
    return new Destination(end.lid(), end.lmc(), home, homePort, isHost);
  }
}
