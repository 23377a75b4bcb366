package dev.weft.session.analysis.whatif;

import dev.weft.management.routing.Destination;
import dev.weft.management.routing.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/** A graph in which some ports are dead. Port 0 stands for its whole switch. */
final class Damage {
  private final SwitchGraph graph;
  private final BitSet dead = new BitSet();

  Damage(SwitchGraph graph) {
    this.graph = graph;
  }

  void kill(int sw, int port) {
    dead.set(index(sw, port));
  }

  boolean isDead(int sw, int port) {
    return dead.get(index(sw, 0)) || dead.get(index(sw, port));
  }

  /**
   * The switches that a manager at one of them would find, in the order in which it numbers them.
   */
  int[] foundFrom(int first) {
    IntArrayList found = new IntArrayList();
    BitSet seen = new BitSet();
    if (!isDead(first, 0)) {
      found.add(first);
      seen.set(first);
    }
    for (int next = 0; next < found.size(); next++) {
      int sw = found.getInt(next);
      for (int port = 1; port <= graph.portCount(sw); port++) {
        int peer = graph.peer(sw, port);
        if (peer != SwitchGraph.NO_SWITCH && !seen.get(peer) && works(sw, port)) {
          seen.set(peer);
          found.add(peer);
        }
      }
    }
    return found.toIntArray();
  }

  /** Of the parts that are left, the first with the most hosts. */
  int[] largestPart() {
    int[] hosts = new int[graph.switchCount()];
    graph.destinations().stream()
        .filter(to -> to.isHost() && !isDead(to.home(), to.port()))
        .forEach(to -> hosts[to.home()]++);
    BitSet seen = new BitSet();
    int[] largest = {};
    int most = -1;
    for (int sw = 0; sw < hosts.length; sw = seen.nextClearBit(sw + 1)) {
      int[] part = foundFrom(sw);
      Arrays.stream(part).forEach(seen::set);
      int count = Arrays.stream(part).map(each -> hosts[each]).sum();
      if (part.length > 0 && count > most) {
        largest = part;
        most = count;
      }
    }
    return largest;
  }

  /**
   * The graph of a connected part, numbered in its order. {@code lost} gets the other destinations.
   */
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
