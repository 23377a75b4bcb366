package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.SwitchGraph;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the links of a graph can carry from some switches to others, by Dinic's algorithm. */
final class MaxFlow {
  /** Rates are counted in whole Mb/s, so that a full link has exactly nothing to spare. */
  private static final double MBPS_PER_GBPS = 1000;

  private final SwitchGraph graph;
  private final double[][] gbps;

  /** By switch, then by port: the net flow out. A switch that none has passed has null. */
  private final long[] @Nullable [] used;

  private final boolean[] isSink;
  private final int[] hops;

  /** By switch: the first port that may still lead to a sink in this round. */
  private final int[] nextPort;

  private MaxFlow(SwitchGraph graph, double[][] gbps) {
    this.graph = graph;
    this.gbps = gbps;
    used = new long[graph.switchCount()][];
    isSink = new boolean[used.length];
    hops = new int[used.length];
    nextPort = new int[used.length];
  }

  /** {@code gbps} is by switch, then by port. No switch may be both a source and a sink. */
  static double gbps(SwitchGraph graph, double[][] gbps, int[] sources, int[] sinks) {
    if (sources.length > sinks.length) {
      // A link has one rate in both directions, and a search from the smaller side ends sooner.
      return gbps(graph, gbps, sinks, sources);
    }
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
      for (int port = 1, last = isSink[sw] ? 0 : graph.portCount(sw); port <= last; port++) {
        int peer = graph.peer(sw, port);
        if (peer != SwitchGraph.NO_SWITCH && hops[peer] < 0 && spare(sw, port) > 0) {
          hops[peer] = hops[sw] + 1;
          queue[size++] = peer;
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
    for (; nextPort[sw] <= graph.portCount(sw); nextPort[sw]++) {
      int port = nextPort[sw];
      int peer = graph.peer(sw, port);
      if (peer != SwitchGraph.NO_SWITCH && hops[peer] == hops[sw] + 1 && spare(sw, port) > 0) {
        long more = push(peer, Math.min(most - sent, spare(sw, port)));
        use(sw, port, more);
        use(peer, graph.peerPort(sw, port), -more);
        sent += more;
        if (sent == most) {
          break;
        }
      }
    }
    return sent;
  }

  private long spare(int sw, int port) {
    long[] flows = used[sw];
    return Math.round(gbps[sw][port] * MBPS_PER_GBPS) - (flows == null ? 0 : flows[port]);
  }

  private void use(int sw, int port, long mbps) {
    long[] flows = used[sw];
    if (flows == null) {
      flows = new long[graph.portCount(sw) + 1];
      used[sw] = flows;
    }
    flows[port] += mbps;
  }
}
