package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.PortGroups;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the port groups of adaptive routing. A switch's group for a host's LID has each port whose
 * neighbour has a shorter route that the {@link Ranking} allows from there. A switch that packets
 * come down to has only ports that descend. So any choice of ports arrives, and has no credit loop
 * with any other choice or with the static routes.
 */
public final class PortGrouping {
  /** A route that does not arrive, or that turns where the ranking forbids. */
  private static final int UNUSABLE = Integer.MAX_VALUE;

  private static final int UNKNOWN = -1;

  private final ChannelIndex channels;
  private final RoutingPlan tables;
  private final Ranking ranking;
  private final List<PortGroups> groups;
  private final List<Map<BitSet, Integer>> numbers;

  private PortGrouping(ChannelIndex channels, RoutingPlan tables, Ranking ranking) {
    this.channels = channels;
    this.tables = tables;
    this.ranking = ranking;
    groups = Stream.generate(PortGroups::new).limit(channels.switchCount).toList();
    numbers =
        Stream.<Map<BitSet, Integer>>generate(HashMap::new).limit(channels.switchCount).toList();
  }

  /**
   * By switch. Empty if the routes between hosts obey no ranking, since no group would then be
   * safe.
   */
  public static Optional<List<PortGroups>> of(SwitchGraph graph, RoutingPlan tables) {
    ChannelIndex channels = new ChannelIndex(graph);
    return tables
        .ranking()
        .filter(ranking -> !ranking.isFlat())
        .or(
            () ->
                TableAdoption.betweenHosts(channels, tables)
                    .rankingLike(Ranking.byHeight(channels)))
        .map(ranking -> new PortGrouping(channels, tables, ranking).groupAll());
  }

  private List<PortGroups> groupAll() {
    Arrays.stream(channels.leaves).forEach(this::groupHostsAt);
    return groups;
  }

  private void groupHostsAt(int leaf) {
    int[] lids =
        Arrays.stream(channels.hostsAt(leaf))
            .flatMapToInt(host -> IntStream.range(host.lid(), host.lid() + host.lidCount()))
            .toArray();
    // The hosts of a leaf mostly have routes of the same shapes, and so the same groups.
    Map<IntArrayList, int[]> byShapes = new HashMap<>();
    int[][] groupBySwitch = new int[lids.length][];
    Arrays.setAll(
        groupBySwitch,
        i ->
            byShapes.computeIfAbsent(
                IntArrayList.wrap(shapesOf(lids[i], leaf)),
                shapes -> groupsFor(shapes.elements())));
    for (int sw = 0; sw < channels.switchCount; sw++) {
      PortGroups own = groups.get(sw);
      for (int i = 0; i < lids.length; i++) {
        own.setGroup(lids[i], groupBySwitch[i][sw]);
      }
    }
  }

  /** By switch: twice the hops of its route, plus one if that begins by climbing. */
  private int[] shapesOf(int lid, int home) {
    int[] shapes = new int[channels.switchCount];
    Arrays.fill(shapes, UNKNOWN);
    shapes[home] = 0;
    for (int sw = 0; sw < shapes.length; sw++) {
      shapeOf(sw, lid, shapes);
    }
    return shapes;
  }

  private int shapeOf(int sw, int lid, int[] shapes) {
    if (shapes[sw] == UNKNOWN) {
      // A route that comes back here is a loop.
      shapes[sw] = UNUSABLE;
      int next = channels.next(tables, sw, lid);
      int rest = next == SwitchGraph.NO_SWITCH ? UNUSABLE : shapeOf(next, lid, shapes);
      if (rest != UNUSABLE && (ranking.isAbove(next, sw) || !climbs(rest))) {
        shapes[sw] = 2 * (hops(rest) + 1) + (ranking.isAbove(next, sw) ? 1 : 0);
      }
    }
    return shapes[sw];
  }

  /** By switch. The farthest choose first, so each knows whether packets come down to it. */
  private int[] groupsFor(int[] shapes) {
    int[] groupBySwitch = new int[shapes.length];
    boolean[] isDescendedTo = new boolean[shapes.length];
    int[] nearestFirst = IntSorting.indicesBy(shapes);
    for (int i = nearestFirst.length - 1; i >= 0; i--) {
      int sw = nearestFirst[i];
      groupBySwitch[sw] = shapes[sw] == UNUSABLE ? 0 : groupAt(sw, shapes, isDescendedTo);
    }
    return groupBySwitch;
  }

  private int groupAt(int sw, int[] shapes, boolean[] isDescendedTo) {
    BitSet ports = new BitSet();
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      int via = channels.target[c];
      boolean isUp = ranking.isAbove(via, sw);
      if (hops(shapes[via]) < hops(shapes[sw])
          && !(isUp ? isDescendedTo[sw] : climbs(shapes[via]))) {
        ports.set(channels.port[c]);
        isDescendedTo[via] |= !isUp;
      }
    }
    return ports.isEmpty() ? 0 : numbers.get(sw).computeIfAbsent(ports, groups.get(sw)::addGroup);
  }

  private static int hops(int shape) {
    return shape / 2;
  }

  private static boolean climbs(int shape) {
    return shape % 2 == 1;
  }
}
