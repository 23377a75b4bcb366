package dev.weft.simulator.fabric;

import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;

/**
 * Splits a fabric into parts of equal work with few links between them, for the threads to share.
 * Hosts stay with their leaves, leaves that are near each other stay together, and each switch
 * above them joins the part that most of its lower neighbours are in.
 */
final class TopologySplitter {
  private static final int UNPLACED = -1;

  private final List<Node> nodes;
  private final IntList[] neighbours;
  private final int[] parts;
  private final long[] loads;

  private TopologySplitter(Topology topology, int count) {
    nodes = topology.nodes();
    neighbours = new IntList[nodes.size()];
    Arrays.setAll(neighbours, node -> new IntArrayList(nodes.get(node).portCount()));
    for (Link link : topology.links()) {
      neighbours[link.a().node()].add(link.b().node());
      neighbours[link.b().node()].add(link.a().node());
    }
    parts = new int[nodes.size()];
    Arrays.fill(parts, UNPLACED);
    loads = new long[count];
  }

  /** The part of each node, from 0 to below {@code count}. */
  static int[] of(Topology topology, int count) {
    return count == 1
        ? new int[topology.nodes().size()]
        : new TopologySplitter(topology, count).cut();
  }

  private int[] cut() {
    IntList tier = placeLeaves();
    while (!tier.isEmpty()) {
      IntList above = new IntArrayList();
      for (int i = 0; i < tier.size(); i++) {
        IntList around = neighbours[tier.getInt(i)];
        for (int j = 0; j < around.size(); j++) {
          if (parts[around.getInt(j)] == UNPLACED) {
            place(around.getInt(j), favourite(around.getInt(j)));
            above.add(around.getInt(j));
          }
        }
      }
      tier = above;
    }
    Arrays.setAll(parts, node -> Math.max(0, parts[node]));
    return parts;
  }

  /** Files and captures list the leaves of one pod or group one after another. */
  private IntList placeLeaves() {
    int[] hosts = new int[nodes.size()];
    long allHosts = 0;
    for (int node = 0; node < hosts.length; node++) {
      if (!nodes.get(node).isSwitch() && !neighbours[node].isEmpty()) {
        hosts[neighbours[node].getInt(0)]++;
        allHosts++;
      }
    }
    IntList leaves = new IntArrayList();
    long placedHosts = 0;
    for (int node = 0; node < hosts.length; node++) {
      if (hosts[node] > 0) {
        place(node, (int) ((placedHosts + hosts[node] / 2) * loads.length / allHosts));
        placedHosts += hosts[node];
        leaves.add(node);
      }
    }
    return leaves;
  }

  /** The part with most of a node's neighbours or, of several such, the one with least to do. */
  private int favourite(int node) {
    if (neighbours[node].size() == 1) {
      return parts[neighbours[node].getInt(0)];
    }
    int[] votes = new int[loads.length];
    for (int i = 0; i < neighbours[node].size(); i++) {
      int part = parts[neighbours[node].getInt(i)];
      if (part != UNPLACED) {
        votes[part]++;
      }
    }
    int most = Arrays.stream(votes).max().orElse(0);
    int best = UNPLACED;
    for (int part = 0; part < votes.length; part++) {
      // A part with nearly as many will do, or a spine's one extra link would decide for every
      // spine.
      if (2 * votes[part] > most && (best == UNPLACED || loads[part] < loads[best])) {
        best = part;
      }
    }
    return best;
  }

  private void place(int node, int part) {
    parts[node] = part;
    loads[part] += neighbours[node].size();
  }
}
