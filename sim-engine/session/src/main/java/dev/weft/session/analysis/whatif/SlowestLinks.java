package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RepairForecast;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Finds the time on the slowest link between switches of each route to a batch of LIDs. The routes
 * pass through a switch together, as reading along a table is much faster than across the tables.
 *
 * <p>A time is the bits of a {@code float}. Those of positive numbers order as the numbers do, and
 * the greater of two {@code int}s is found without a branch.
 */
final class SlowestLinks implements RouteTimes {
  /** A set of the LIDs of a batch is a {@code long}. */
  static final int BATCH = Long.SIZE;

  /** By switch, then by LID. */
  private final byte[][] tables;

  /** The switch that stands for all hosts, where every route ends. */
  private final int end;

  /** By switch, then by port. */
  private final int[][] peers;

  private final int[][] times;

  /** By switch, then by place in the batch: the time from there on. */
  private final int[] onward;

  /** The switches that routes pass, hop after hop, and for which LIDs. */
  private final IntArrayList passed = new IntArrayList();

  private final LongArrayList passedFor = new LongArrayList();

  SlowestLinks(RoutedPart part) {
    RepairForecast.Routes routes = part.routes();
    tables = routes.toTables();
    SwitchGraph graph = routes.graph();
    end = graph.switchCount();
    peers = new int[end][];
    times = new int[end][];
    onward = new int[(end + 1) * BATCH];
    for (int sw = 0; sw < end; sw++) {
      peers[sw] = new int[graph.portCount(sw) + 1];
      times[sw] = new int[peers[sw].length];
      for (int port = 1; port < peers[sw].length; port++) {
        peers[sw][port] =
            graph.peer(sw, port) == SwitchGraph.NO_SWITCH ? end : graph.peer(sw, port);
        times[sw][port] = time(routes.leaving(sw, port), part.gbps(sw, port));
      }
    }
  }

  /** What a gigabit takes on one of so many routes that share a link. */
  static int time(long routes, double gbps) {
    return Float.floatToRawIntBits((float) (routes / gbps));
  }

  static double seconds(int time) {
    return Float.intBitsToFloat(time);
  }

  /** After a repair, all routes arrive. */
  @Override
  public void follow(int[] sources, int[] lids) {
    passed.clear();
    passedFor.clear();
    long[] waiting = new long[end + 1];
    for (int sw : sources) {
      waiting[sw] = -1L >>> (BATCH - lids.length);
    }
    int done = 0;
    for (take(waiting); done < passed.size(); take(waiting)) {
      for (; done < passed.size(); done++) {
        forward(passed.getInt(done), passedFor.getLong(done), lids, waiting);
      }
    }
    for (int step = done - 1; step >= 0; step--) {
      back(passed.getInt(step), passedFor.getLong(step), lids);
    }
  }

  @Override
  public int from(int sw, int place) {
    return onward[sw * BATCH + place];
  }

  private void take(long[] waiting) {
    for (int sw = 0; sw < end; sw++) {
      if (waiting[sw] != 0) {
        passed.add(sw);
        passedFor.add(waiting[sw]);
        waiting[sw] = 0;
      }
    }
  }

  private void forward(int sw, long places, int[] lids, long[] waiting) {
    byte[] table = tables[sw];
    int[] peer = peers[sw];
    for (long rest = places; rest != 0; rest &= rest - 1) {
      waiting[peer[table[lids[Long.numberOfTrailingZeros(rest)]] & 0xFF]] |= rest & -rest;
    }
  }

  private void back(int sw, long places, int[] lids) {
    byte[] table = tables[sw];
    int[] peer = peers[sw];
    int[] time = times[sw];
    for (long rest = places; rest != 0; rest &= rest - 1) {
      int place = Long.numberOfTrailingZeros(rest);
      int port = table[lids[place]] & 0xFF;
      onward[sw * BATCH + place] = Math.max(time[port], onward[peer[port] * BATCH + place]);
    }
  }
}
