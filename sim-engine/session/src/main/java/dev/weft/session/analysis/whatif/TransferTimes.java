package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RepairForecast;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How long data takes between groups while every host port sends to every other. The routes on a
 * link share its rate equally, and a route is as slow as its smallest share. Times are in seconds
 * for a gigabit, summed over the routes from one group to another.
 */
final class TransferTimes {
  private final RepairForecast.Routes routes;
  private final SwitchGraph graph;
  private final int groupCount;

  /** By receiving group, then by sending group. */
  private final double[] endToEnd;

  /** The same if the hosts' own links were no limit. */
  private final double[] betweenSwitches;

  /** By switch, then by port: the time of a route on that link. */
  private final double[][] onLink;

  /** By switch: the time on the slowest link from there to the LID in {@link #knownFor}. */
  private final double[] onward;

  private final int[] knownFor;

  /** {@code routesPerHost} is how many routes share each direction of a host's link. */
  TransferTimes(RoutedPart part, List<HostGroup> groups, int routesPerHost) {
    routes = part.routes();
    graph = routes.graph();
    groupCount = groups.size();
    endToEnd = new double[groupCount * groupCount];
    betweenSwitches = new double[endToEnd.length];
    onward = new double[graph.switchCount()];
    knownFor = new int[onward.length];
    onLink = new double[onward.length][];
    for (int sw = 0; sw < onLink.length; sw++) {
      onLink[sw] = new double[graph.portCount(sw) + 1];
      for (int port = 1; port < onLink[sw].length; port++) {
        onLink[sw][port] = routes.leaving(sw, port) / part.gbps(sw, port);
      }
    }
    Senders[] senders =
        IntStream.range(0, groupCount)
            .boxed()
            .flatMap(index -> senders(part, index, groups.get(index), routesPerHost))
            .toArray(Senders[]::new);
    for (int to = 0; to < groupCount; to++) {
      for (HostGroup.Member receiver : groups.get(to).members()) {
        int home = part.number(groups.get(to).sw());
        knownFor[home] = receiver.lid();
        onward[home] = 0;
        addRoutes(senders, to, receiver.lid(), routesPerHost / receiver.gbps());
      }
    }
  }

  double endToEnd(int from, int to) {
    return endToEnd[to * groupCount + from];
  }

  double betweenSwitches(int from, int to) {
    return betweenSwitches[to * groupCount + from];
  }

  /** The ports of a group that have one rate. Their routes to any LID take the same time. */
  private record Senders(int group, int sw, int count, double time) {}

  private static Stream<Senders> senders(
      RoutedPart part, int index, HostGroup group, int routesPerHost) {
    Map<Double, Integer> counts = new TreeMap<>();
    group.members().forEach(port -> counts.merge(port.gbps(), 1, Integer::sum));
    return counts.entrySet().stream()
        .map(
            rate ->
                new Senders(
                    index,
                    part.number(group.sw()),
                    rate.getValue(),
                    routesPerHost / rate.getKey()));
  }

  private void addRoutes(Senders[] senders, int to, int lid, double atReceiver) {
    for (Senders from : senders) {
      double time = slowest(from.sw, lid);
      int pair = to * groupCount + from.group;
      betweenSwitches[pair] += from.count * time;
      endToEnd[pair] += from.count * Math.max(time, Math.max(from.time, atReceiver));
    }
  }

  /** After a repair, every switch of a part has a route that arrives. */
  private double slowest(int sw, int lid) {
    if (knownFor[sw] != lid) {
      int port = routes.port(sw, lid);
      onward[sw] = Math.max(onLink[sw][port], slowest(graph.peer(sw, port), lid));
      knownFor[sw] = lid;
    }
    return onward[sw];
  }
}
