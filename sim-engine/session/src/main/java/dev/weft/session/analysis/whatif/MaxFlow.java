package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.SwitchGraph;
import java.util.Arrays;

/** What the links of a graph can carry from some switches to others, by Dinic's algorithm. */
final class MaxFlow {
  /** Rates are counted in whole Mb/s, so that a full link has exactly nothing to spare. */
  private static final double MBPS_PER_GBPS = 1000;

  private final SwitchGraph graph;
  private final long[][] spare;
  private final boolean[] isSink;
  private final int[] hops;

  /** By switch: the first port that may still lead to a sink in this round. */
  private final int[] nextPort;

  private MaxFlow(SwitchGraph graph, double[][] gbps) {
    this.graph = graph;
    spare = new long[graph.switchCount()][];
    isSink = new boolean[spare.length];
    hops = new int[spare.length];
    nextPort = new int[spare.length];
    for (int sw = 0; sw < spare.length; sw++) {
      spare[sw] = new long[graph.portCount(sw) + 1];
      for (int port = 1; port < spare[sw].length; port++) {
        if (graph.peer(sw, port) != SwitchGraph.NO_SWITCH) {
          spare[sw][port] = Math.round(gbps[sw][port] * MBPS_PER_GBPS);
        }
      }
    }
  }

  /** {@code gbps} is by switch, then by port. No switch may be both a source and a sink. */
  static double gbps(SwitchGraph graph, double[][] gbps, int[] sources, int[] sinks) {
    MaxFlow flow = new MaxFlow(graph, gbps);
    for (int sink : sinks) {
      flow.isSink[sink] = true;
    }
    long total = 0;
    while (flow.reachesSink(sources)) {
      Arrays.fill(flow.nextPort, 1);
      for (int source : sources) {
        total += flow.push(source, Long.MAX_VALUE);
      }
    }
    return total / MBPS_PER_GBPS;
  }

  private boolean reachesSink(int[] sources) {
    Arrays.fill(hops, -1);
    for (int source : sources) {
      hops[source] = 0;
    }
    int[] queue = Arrays.copyOf(sources, hops.length);
    int size = sources.length;
    boolean reaches = false;
    for (int head = 0; head < size; head++) {
      int sw = queue[head];
      reaches |= isSink[sw];
      for (int port = 1; !isSink[sw] && port < spare[sw].length; port++) {
        if (spare[sw][port] > 0 && hops[graph.peer(sw, port)] < 0) {
          hops[graph.peer(sw, port)] = hops[sw] + 1;
          queue[size++] = graph.peer(sw, port);
        }
      }
    }
    return reaches;
  }

  private long push(int sw, long most) {
    if (isSink[sw]) {
      return most;
    }
    long sent = 0;
    for (; nextPort[sw] < spare[sw].length; nextPort[sw]++) {
      int port = nextPort[sw];
      int peer = graph.peer(sw, port);
      if (spare[sw][port] > 0 && hops[peer] == hops[sw] + 1) {
        long more = push(peer, Math.min(most - sent, spare[sw][port]));
        spare[sw][port] -= more;
        spare[peer][graph.peerPort(sw, port)] += more;
        sent += more;
        if (sent == most) {
          break;
        }
      }
    }
    return sent;
  }
}
