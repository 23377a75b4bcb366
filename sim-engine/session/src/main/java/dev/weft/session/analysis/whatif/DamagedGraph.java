package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/** A graph in which some ports are dead. Port 0 stands for its whole switch. */
final class DamagedGraph {
  private final SwitchGraph graph;
  private final BitSet dead = new BitSet();

  DamagedGraph(SwitchGraph graph) {
    this.graph = graph;
  }

  void kill(int sw, int port) {
    dead.set(index(sw, port));
  }

  boolean isDead(int sw, int port) {
    return dead.get(index(sw, 0)) || dead.get(index(sw, port));
  }

  /** Of the parts that are left, the first with the most hosts. */
  int[] largestPart() {
    int[] hosts = new int[graph.switchCount()];
    graph.destinations().stream()
        .filter(to -> to.isHost() && !isDead(to.home(), to.port()))
        .forEach(to -> hosts[to.home()]++);
    int[] largest = {};
    int most = -1;
    for (int[] part : graph.parts(this::works)) {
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
    SwitchGraph.Builder rest = new SwitchGraph.Builder();
    for (int sw : part) {
      numbers[sw] = rest.addSwitch(graph.portCount(sw));
    }
    for (int sw : part) {
      for (int port = 1; port <= graph.portCount(sw); port++) {
        if (graph.peer(sw, port) >= sw && works(sw, port)) {
          rest.link(numbers[sw], port, numbers[graph.peer(sw, port)], graph.peerPort(sw, port));
        }
      }
    }
    for (Destination to : graph.destinations()) {
      if (numbers[to.home()] == SwitchGraph.NO_SWITCH || isDead(to.home(), to.port())) {
        lost.accept(to);
      } else {
        rest.add(new Destination(to.lid(), to.lmc(), numbers[to.home()], to.port(), to.isHost()));
      }
    }
    return rest.build();
  }

  private boolean works(int sw, int port) {
    return !isDead(sw, port) && !isDead(graph.peer(sw, port), graph.peerPort(sw, port));
  }

  private static int index(int sw, int port) {
    return sw << Byte.SIZE | port;
  }
}
