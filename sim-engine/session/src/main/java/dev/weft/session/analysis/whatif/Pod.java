package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RepairForecast;
import dev.weft.session.analysis.whatif.HostGroup.Senders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Groups whose switches all send a host's LID by the same port to the same neighbour, as the leaves
 * of a pod do in a regular tree. Beyond the first link their routes are one. Thread-safe.
 */
final class Pod {
  /** Group after group. */
  final List<Senders> senders;

  // By the place of a receiver.
  /** The port by which the routes leave. */
  final int[] ports;

  /** The switch that it leads to. */
  final int[] vias;

  /** By hop from there on, then by place: the {@link LinkTimes#index} of the link. */
  final List<int[]> links = new ArrayList<>();

  /** By port: the places of the receivers that it leads to. */
  final int[][] places;

  /** The groups must be {@link #areAlike}. */
  Pod(List<HostGroup> groups, RoutedPart whole, Receivers receivers, int routesPerHost) {
    RepairForecast.Routes routes = whole.routes();
    SwitchGraph graph = routes.graph();
    LinkTimes indexes = new LinkTimes(graph, whole);
    senders = groups.stream().flatMap(group -> group.senders(routesPerHost).stream()).toList();
    ports = new int[receivers.count()];
    vias = new int[receivers.count()];
    HostGroup first = groups.get(0);
    for (int place = 0; place < ports.length; place++) {
      int sw =
          (receivers.groups[place] == first.index() ? groups.get(groups.size() - 1) : first).sw();
      ports[place] = routes.port(sw, receivers.lids[place]);
      vias[place] = graph.peer(sw, ports[place]);
      follow(place, receivers.lids[place], routes, indexes);
    }
    places = new int[graph.portCount(first.sw()) + 1][];
    Arrays.setAll(
        places, port -> IntStream.range(0, ports.length).filter(at -> ports[at] == port).toArray());
  }

  /** Whether two groups have the same first hop to each host port of all the others. */
  static boolean areAlike(HostGroup one, HostGroup other, RoutedPart whole, Receivers receivers) {
    RepairForecast.Routes routes = whole.routes();
    SwitchGraph graph = routes.graph();
    if (graph.portCount(one.sw()) != graph.portCount(other.sw())) {
      return false;
    }
    for (int place = 0; place < receivers.count(); place++) {
      int port = routes.port(one.sw(), receivers.lids[place]);
      if (receivers.groups[place] != one.index()
          && receivers.groups[place] != other.index()
          && (port != routes.port(other.sw(), receivers.lids[place])
              || graph.peer(one.sw(), port) != graph.peer(other.sw(), port))) {
        return false;
      }
    }
    return true;
  }

  /** The switches that the routes to a receiver pass between their first one and its own. */
  IntStream crossed(int place, LinkTimes indexes) {
    return links.stream()
        .mapToInt(hop -> hop[place])
        .filter(link -> link != LinkTimes.NONE)
        .map(indexes::source);
  }

  private void follow(int place, int lid, RepairForecast.Routes routes, LinkTimes indexes) {
    for (int hop = 0, sw = vias[place]; sw != SwitchGraph.NO_SWITCH; hop++) {
      int port = routes.port(sw, lid);
      int next = routes.graph().peer(sw, port);
      if (next != SwitchGraph.NO_SWITCH) {
        if (hop == links.size()) {
          links.add(new int[ports.length]);
        }
        links.get(hop)[place] = indexes.index(sw, port);
      }
      sw = next;
    }
  }
}
