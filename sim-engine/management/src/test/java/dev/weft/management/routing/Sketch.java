package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.testing.Captures;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NetFileReader;
import dev.weft.topology.generate.Design;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A fabric that a test can draw, damage and turn into a {@link SwitchGraph}. */
final class Sketch {
  /** What is beyond a port: a port of a switch, or one of the two kinds of end node. */
  private record Far(int sw, int port) {
    boolean isSwitch() {
      return sw >= 0;
    }
  }

  private static final Far HOST = new Far(-1, 0);
  private static final Far AGGREGATOR = new Far(-2, 0);

  private final List<SortedMap<Integer, Far>> switches = new ArrayList<>();

  Sketch(int switchCount) {
    IntStream.range(0, switchCount).forEach(sw -> addSwitch());
  }

  static Sketch of(Design design) {
    return of(design.topology(Rate.DEFAULT, Mtu.DEFAULT));
  }

  static Sketch ofCapture(String name) throws IOException {
    String text = Files.readString(Captures.file(name));
    return of(NetFileReader.read(text, Location.of(name), warning -> {}, file -> {}));
  }

  private static Sketch of(Topology topology) {
    Sketch sketch = new Sketch(topology.count(NodeKind.SWITCH));
    for (Link link : topology.links()) {
      sketch.plug(topology, link.a(), link.b());
      sketch.plug(topology, link.b(), link.a());
    }
    return sketch;
  }

  int switchCount() {
    return switches.size();
  }

  int addSwitch() {
    switches.add(new TreeMap<>());
    return switches.size() - 1;
  }

  Sketch link(int a, int b) {
    int portA = freePort(a);
    int portB = a == b ? portA + 1 : freePort(b);
    return join(new Far(a, portA), new Far(b, portB));
  }

  Sketch addHosts(int sw, int count) {
    for (int i = 0; i < count; i++) {
      switches.get(sw).put(freePort(sw), HOST);
    }
    return this;
  }

  Sketch addAggregator(int sw) {
    switches.get(sw).put(freePort(sw), AGGREGATOR);
    return this;
  }

  /** Pulls cables between switches, and then every cable of some switches. */
  Sketch damage(int cables, int deadSwitches, Random random) {
    shuffledEnds(random).stream().limit(cables).forEach(end -> unplug(end.sw, end.port));
    random
        .ints(deadSwitches, 0, switchCount())
        .forEach(sw -> List.copyOf(switches.get(sw).keySet()).forEach(port -> unplug(sw, port)));
    return this;
  }

  /** Swaps one end of a cable with one end of another. */
  Sketch crossCables(Random random) {
    List<Far> ends = shuffledEnds(random);
    Far a = ends.get(0);
    Far b = ends.get(1);
    Far beyondA = switches.get(a.sw).get(a.port);
    Far beyondB = switches.get(b.sw).get(b.port);
    return beyondA.equals(b) ? this : join(a, beyondB).join(b, beyondA);
  }

  /** Hangs small switches with a few hosts on any others, hung ones too. */
  Sketch hang(int count, Random random) {
    for (int i = 0; i < count; i++) {
      int sw = addSwitch();
      random.ints(1 + random.nextInt(3), 0, sw).forEach(other -> link(sw, other));
      addHosts(sw, 1 + random.nextInt(4));
    }
    return this;
  }

  /** The graph as a subnet manager on switch 0 would find it. */
  SwitchGraph graph() {
    return graph(0, 0);
  }

  /**
   * The graph in breadth-first order from one switch, and then any parts not connected to it.
   * Hosts' LIDs are aligned to their count, which leaves gaps.
   */
  SwitchGraph graph(int origin, int hostLmc) {
    List<Integer> order = breadthFirst(origin);
    int[] number = new int[order.size()];
    SwitchGraph.Builder graph = new SwitchGraph.Builder();
    order.forEach(sw -> number[sw] = graph.addSwitch(freePort(sw)));
    int lid = 1;
    for (int sw : order) {
      graph.add(new Destination(lid++, 0, number[sw], 0, false));
      for (var entry : switches.get(sw).entrySet()) {
        Far far = entry.getValue();
        if (far.isSwitch()) {
          graph.link(number[sw], entry.getKey(), number[far.sw], far.port);
        } else {
          int lmc = far.equals(HOST) ? hostLmc : 0;
          lid += Math.floorMod(-lid, 1 << lmc);
          graph.add(new Destination(lid, lmc, number[sw], entry.getKey(), far.equals(HOST)));
          lid += 1 << lmc;
        }
      }
    }
    return graph.build();
  }

  /** The switches in the order in which {@link #graph(int, int)} numbers them. */
  List<Integer> breadthFirst(int origin) {
    List<Integer> order = new ArrayList<>();
    boolean[] seen = new boolean[switchCount()];
    for (int head = 0; head < seen.length; head++) {
      for (int sw = origin; head == order.size(); sw = (sw + 1) % seen.length) {
        visit(sw, seen, order);
      }
      switches.get(order.get(head)).values().stream()
          .filter(Far::isSwitch)
          .forEach(far -> visit(far.sw, seen, order));
    }
    return order;
  }

  private static void visit(int sw, boolean[] seen, List<Integer> order) {
    if (!seen[sw]) {
      seen[sw] = true;
      order.add(sw);
    }
  }

  private void plug(Topology topology, PortRef near, PortRef far) {
    if (topology.node(near).isSwitch()) {
      Far endNode = topology.node(far).isHostAdapter() ? HOST : AGGREGATOR;
      Far beyond = topology.node(far).isSwitch() ? new Far(far.node(), far.port()) : endNode;
      switches.get(near.node()).put(near.port(), beyond);
    }
  }

  private Sketch join(Far a, Far b) {
    switches.get(a.sw).put(a.port, b);
    switches.get(b.sw).put(b.port, a);
    return this;
  }

  private List<Far> shuffledEnds(Random random) {
    List<Far> ends = new ArrayList<>();
    switches.forEach(ports -> ports.values().stream().filter(Far::isSwitch).forEach(ends::add));
    Collections.shuffle(ends, random);
    return ends;
  }

  private void unplug(int sw, int port) {
    Far far = switches.get(sw).remove(port);
    if (far != null && far.isSwitch()) {
      switches.get(far.sw).remove(far.port);
    }
  }

  private int freePort(int sw) {
    return switches.get(sw).isEmpty() ? 1 : switches.get(sw).lastKey() + 1;
  }
}
