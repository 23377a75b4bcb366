package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.stream.IntStream;

/** Which links between switches wait for credits from which others. */
final class ChannelDependencies {
  /** One VL in one direction of a link, by the port that sends on it. */
  record Exit(int sw, int port, int lane) {}

  private final SwitchGraph graph;

  private final int lanes;

  /** How many numbers the ports of each switch take up, with one for each VL. */
  private final int stride;

  /** For each exit, a bit for each port by which its packets leave the next switch. */
  private final long[] onward;

  private final int words;

  ChannelDependencies(SwitchGraph graph, int lanes) {
    this.lanes = lanes;
    this.graph = graph;
    stride =
        lanes * (1 + IntStream.range(0, graph.switchCount()).map(graph::portCount).max().orElse(0));
    words = (stride + Long.SIZE - 1) / Long.SIZE;
    onward = new long[graph.switchCount() * stride * words];
  }

  void add(Exit from, Exit next) {
    add(from.sw, from.port * lanes + from.lane, next.port * lanes + next.lane);
  }

  /** With one VL, a port's number here is its own. */
  void add(int sw, int port, int nextPort) {
    onward[(sw * stride + port) * words + nextPort / Long.SIZE] |= 1L << nextPort;
  }

  /** A ring of links that each wait for the next, in the packets' order, or none. */
  List<Exit> cycle() {
    OptionalInt member = memberOfCycle();
    return member.isPresent() ? shortestCycleThrough(member.getAsInt()) : List.of();
  }

  /** Searches in depth, with a stack of its own since a path can be as long as there are links. */
  private OptionalInt memberOfCycle() {
    int[] nextToTry = new int[graph.switchCount() * stride];
    boolean[] isOnPath = new boolean[nextToTry.length];
    IntArrayList path = new IntArrayList();
    for (int start = 0; start < nextToTry.length; start++) {
      path.push(start);
      while (!path.isEmpty()) {
        int at = path.topInt();
        int port = nextPort(at, nextToTry[at]);
        nextToTry[at] = port + 1;
        isOnPath[at] = port < stride;
        if (port >= stride) {
          path.popInt();
        } else if (isOnPath[after(at, port)]) {
          return OptionalInt.of(after(at, port));
        } else {
          path.push(after(at, port));
        }
      }
    }
    return OptionalInt.empty();
  }

  /** The first onward port of an exit from some number on, or a number that no port has. */
  private int nextPort(int exit, int from) {
    int port = from;
    while (port < stride && (onward[exit * words + port / Long.SIZE] & (1L << port)) == 0) {
      port++;
    }
    return port;
  }

  private int after(int exit, int nextPort) {
    return graph.peer(exit / stride, exit % stride / lanes) * stride + nextPort;
  }

  private List<Exit> shortestCycleThrough(int start) {
    Map<Integer, Integer> cameFrom = new HashMap<>();
    Queue<Integer> open = new ArrayDeque<>(List.of(start));
    while (!cameFrom.containsKey(start)) {
      int at = open.remove();
      for (int port = nextPort(at, 0); port < stride; port = nextPort(at, port + 1)) {
        if (cameFrom.putIfAbsent(after(at, port), at) == null) {
          open.add(after(at, port));
        }
      }
    }
    Deque<Exit> cycle = new ArrayDeque<>();
    int at = start;
    do {
      at = requireNonNull(cameFrom.get(at));
      cycle.push(new Exit(at / stride, at % stride / lanes, at % lanes));
    } while (at != start);
    return List.copyOf(cycle);
  }
}
