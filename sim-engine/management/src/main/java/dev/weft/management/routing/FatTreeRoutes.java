package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.routing.RegularTree.Fan;
import dev.weft.management.routing.RegularTree.Level;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The closed form for a {@link RegularTree}. Hosts are numbered leaf by leaf, and a route climbs by
 * the digits of its host's number until it is above that host ("destination mod k").
 *
 * <p>A switch above the leaves can be reached in that way only from its own plane. Routes from
 * other planes head for leaf 0 until they meet that plane. So the only turns from down to up are
 * above leaf 0, and every route is legal for a {@link Ranking} by distance from that leaf.
 */
final class FatTreeRoutes {
  private final ChannelIndex channels;
  private final RegularTree tree;
  private final RoutingPlan tables;

  /** By LID: the switch that it is at, or {@link SwitchGraph#NO_SWITCH}. */
  private final int[] home;

  /** By LID: the number whose digits choose the planes. */
  private final int[] number;

  private final IntArrayList[] lidsOnLevel;

  private FatTreeRoutes(ChannelIndex channels, RegularTree tree) {
    this.channels = channels;
    this.tree = tree;
    tables = new RoutingPlan(channels.switchCount, channels.topLid());
    home = new int[channels.topLid() + 1];
    number = new int[home.length];
    lidsOnLevel = new IntArrayList[tree.levels.size()];
    Arrays.setAll(lidsOnLevel, height -> new IntArrayList());
    Arrays.fill(home, SwitchGraph.NO_SWITCH);
  }

  static RoutingPlan route(ChannelIndex channels, RegularTree tree) {
    FatTreeRoutes routes = new FatTreeRoutes(channels, tree);
    routes.numberDestinations();
    for (int height = 0; height < tree.levels.size(); height++) {
      LevelPlan plan = routes.new LevelPlan(height);
      Arrays.stream(tree.levels.get(height).switches().toIntArray()).parallel().forEach(plan::fill);
    }
    int leaf0 =
        Arrays.stream(channels.leaves).filter(sw -> tree.block[sw] == 0).min().orElseThrow();
    return routes.tables.obeying(Ranking.nearest(channels, channels.hopsFrom(leaf0)));
  }

  /**
   * The most host-to-host routes that the closed form puts on a link, over the fewest that any
   * routes could. It exceeds 1 when hosts do not divide evenly among the links above them, because
   * all routes to a host come down by the same links.
   */
  static double excess(ChannelIndex channels, RegularTree tree) {
    long total = Arrays.stream(channels.hosts).sum();
    double busiest = 1;
    double bound = 1;
    for (int height = 0; height < tree.levels.size() - 1; height++) {
      Level level = tree.levels.get(height);
      long[] hosts = new long[level.blocks()];
      for (int leaf : channels.leaves) {
        hosts[tree.blockAbove(leaf, height)] += channels.hosts[leaf];
      }
      double links = level.planes() * level.up().links();
      for (long inside : hosts) {
        double in = Math.ceil(inside / links) * (total - inside);
        double out = Math.ceil((total - inside) / links) * inside;
        busiest = Math.max(busiest, Math.max(in, out));
        bound = Math.max(bound, inside * (total - inside) / links);
      }
    }
    return busiest / bound;
  }

  private void numberDestinations() {
    int nextHost = 0;
    for (int sw : IntSorting.indicesBy(tree.block)) {
      int planes = tree.levels.get(tree.level[sw]).planes();
      for (Destination to : channels.destinationsAt(sw)) {
        int base = to.isHost() ? nextHost++ : tree.plane[sw] + planes * tree.block[sw];
        for (int offset = 0; offset < to.lidCount(); offset++) {
          home[to.lid() + offset] = sw;
          number[to.lid() + offset] = base + planes * offset;
          lidsOnLevel[tree.level[sw]].add(to.lid() + offset);
        }
      }
    }
  }

  /**
   * All the arithmetic for one level, done once per LID, which leaves a look-up for each table
   * entry. An exit is an index into a switch's channels up, followed by its channels down.
   */
  private final class LevelPlan {
    private final int height;
    private final Level level;

    /** By LID: the exit up, or on the top level the exit down. */
    private final byte[] usualExit = new byte[home.length];

    private final byte[] exitDown = new byte[home.length];

    /** By block: the LIDs that do not take their usual exit, because they are below it. */
    private final IntArrayList[] lidsBelow;

    /** Switches are mostly cabled alike, and then copying this table beats looking it up. */
    private final byte[] firstTable = new byte[home.length];

    private final byte[] firstPorts;

    LevelPlan(int height) {
      this.height = height;
      level = tree.levels.get(height);
      lidsBelow = new IntArrayList[level.blocks()];
      Arrays.setAll(lidsBelow, block -> new IntArrayList());
      Arrays.fill(usualExit, (byte) Lft.NO_ROUTE);
      for (int lid = 0; lid < home.length; lid++) {
        if (home[lid] != SwitchGraph.NO_SWITCH) {
          plan(lid);
        }
      }
      firstPorts = portsByExit(level.switches().getInt(0));
      lookUp(firstTable, firstPorts);
    }

    void fill(int sw) {
      byte[] table = tables.table(sw);
      byte[] ports = portsByExit(sw);
      if (Arrays.equals(ports, firstPorts)) {
        System.arraycopy(firstTable, 0, table, 0, firstTable.length);
      } else {
        lookUp(table, ports);
      }
      descend(table, ports, lidsBelow[tree.block[sw]]);
      if (height > 0) {
        int towardsLeaf0 = tree.block[sw] == 0 ? level.up().links() : 0;
        divertOtherPlanes(table, tree.plane[sw], ports[towardsLeaf0]);
      }
      channels.destinationsAt(sw).forEach(tables::deliver);
    }

    private void plan(int lid) {
      int sw = home[lid];
      int digits = number[lid] / level.planes();
      Fan up = level.up();
      if (tree.level[sw] < height) {
        Fan down = level.down();
        int child = tree.blockAbove(sw, height - 1);
        exitDown[lid] = (byte) (up.links() + down.link(child % down.neighbours(), digits));
        if (up.links() > 0) {
          lidsBelow[child / down.neighbours()].add(lid);
        }
      }
      usualExit[lid] =
          up.links() > 0
              ? (byte) up.link(digits % up.neighbours(), digits / up.neighbours())
              : exitDown[lid];
    }

    private byte[] portsByExit(int sw) {
      byte[] ports = new byte[Lft.NO_ROUTE + 1];
      ports[Lft.NO_ROUTE] = (byte) Lft.NO_ROUTE;
      int exit = 0;
      for (int c : tree.up[sw]) {
        ports[exit++] = (byte) channels.port[c];
      }
      for (int c : tree.down[sw]) {
        ports[exit++] = (byte) channels.port[c];
      }
      return ports;
    }

    private void lookUp(byte[] table, byte[] ports) {
      for (int lid = 0; lid < usualExit.length; lid++) {
        table[lid] = ports[usualExit[lid] & 0xFF];
      }
    }

    private void descend(byte[] table, byte[] ports, IntArrayList lids) {
      for (int i = 0; i < lids.size(); i++) {
        table[lids.getInt(i)] = ports[exitDown[lids.getInt(i)] & 0xFF];
      }
    }

    /** Of two switches on different levels, the lower says how many planes can be told apart. */
    private void divertOtherPlanes(byte[] table, int plane, byte port) {
      for (int homeHeight = 1; homeHeight < tree.levels.size(); homeHeight++) {
        int planes = tree.levels.get(Math.min(height, homeHeight)).planes();
        divert(table, lidsOnLevel[homeHeight], plane, planes, port);
      }
    }

    private void divert(byte[] table, IntArrayList lids, int plane, int planes, byte port) {
      for (int i = 0; i < lids.size(); i++) {
        int lid = lids.getInt(i);
        if ((number[lid] - plane) % planes != 0) {
          table[lid] = port;
        }
      }
    }
  }
}
