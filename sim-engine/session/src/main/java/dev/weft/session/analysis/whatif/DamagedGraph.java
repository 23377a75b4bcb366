package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A graph in which some ports are dead. Port 0 stands for its whole switch. */
final class DamagedGraph {
  /** Without the links of the dead ports. */
  private SwitchGraph graph;

  private final BitSet dead = new BitSet();

  DamagedGraph(SwitchGraph graph) {
    this.graph = graph;
  }

  void kill(int sw, int port) {
    dead.set(index(sw, port));
    for (int each = 1; each <= graph.portCount(sw); each++) {
      if (isDead(sw, each)) {
        graph = graph.without(sw, each);
      }
    }
  }

  boolean isDead(int sw, int port) {
    return dead.get(index(sw, 0)) || dead.get(index(sw, port));
  }

  /** Of the parts that are left, the first with the most hosts. */
  int[] largestPart() {
    int[] hosts = new int[graph.switchCount()];
    for (Destination to : graph.destinations()) {
      hosts[to.home()] += to.isHost() && !isDead(to.home(), to.port()) ? 1 : 0;
    }
    int[] largest = {};
    int most = -1;
    for (int[] part : graph.parts(SwitchGraph.LinkFilter.ALL)) {
      int count = Arrays.stream(part).map(each -> hosts[each]).sum();
      if (!isDead(part[0], 0) && count > most) {
        largest = part;
        most = count;
      }
    }
    return largest;
  }

  /** The graph of a connected part, renumbered. {@code lost} gets the other destinations. */
  SwitchGraph graphOf(int[] part, Consumer<Destination> lost) {
    int[] numbers = new int[graph.switchCount()];
    Arrays.fill(numbers, SwitchGraph.NO_SWITCH);
    for (int sw = 0; sw < part.length; sw++) {
      numbers[part[sw]] = sw;
    }
    List<Destination> kept = new ArrayList<>(graph.destinations().size());
    for (Destination to : graph.destinations()) {
      int home = numbers[to.home()];
      if (home == SwitchGraph.NO_SWITCH || isDead(to.home(), to.port())) {
        lost.accept(to);
      } else {
        kept.add(
            home == to.home()
                ? to
                : new Destination(to.lid(), to.lmc(), home, to.port(), to.isHost()));
      }
    }
    boolean keepsNumbers = IntStream.range(0, numbers.length).allMatch(sw -> numbers[sw] == sw);
    return (keepsNumbers ? graph : linksOf(part, numbers)).leadingTo(kept);
  }

  private SwitchGraph linksOf(int[] part, int[] numbers) {
    SwitchGraph.Builder rest = new SwitchGraph.Builder();
    Arrays.stream(part).forEach(sw -> rest.addSwitch(graph.portCount(sw)));
    for (int sw : part) {
      for (int port = 1; port <= graph.portCount(sw); port++) {
        if (graph.peer(sw, port) >= sw) {
          rest.link(numbers[sw], port, numbers[graph.peer(sw, port)], graph.peerPort(sw, port));
        }
      }
    }
    return rest.build();
  }

  private static int index(int sw, int port) {
    return sw << Byte.SIZE | port;
  }
}
