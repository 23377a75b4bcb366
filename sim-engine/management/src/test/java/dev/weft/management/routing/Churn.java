package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A fabric that changes. Its switches keep their GUIDs and its ports their LIDs, while each graph
 * of it numbers the switches at random.
 */
final class Churn {
  record Cable(int a, int portA, int b, int portB) {}

  /** One graph of the fabric. A switch's GUID is its number in the fabric. */
  record View(SwitchGraph graph, long[] guids) {
    RouteHistory after(RouteHistory history) {
      return history.route(graph, guids);
    }

    Map<Long, byte[]> tablesByGuid(RouteHistory history) {
      Map<Long, byte[]> tables = new TreeMap<>();
      for (int sw = 0; sw < guids.length; sw++) {
        tables.put(guids[sw], history.routes().tables().table(sw));
      }
      return tables;
    }
  }

  final List<Cable> cables = new ArrayList<>();
  final List<Destination> destinations = new ArrayList<>();

  /** The cables, destinations and numbers of switches that are out of service. */
  final Set<Object> down = new LinkedHashSet<>();

  private final List<Integer> portCounts = new ArrayList<>();
  private final Random random;
  private int nextLid;

  Churn(SwitchGraph graph, Random random) {
    this.random = random;
    destinations.addAll(graph.destinations());
    nextLid = graph.topLid() + 1;
    for (int sw = 0; sw < graph.switchCount(); sw++) {
      portCounts.add(graph.portCount(sw));
      for (int port = 1; port <= graph.portCount(sw); port++) {
        int peer = graph.peer(sw, port);
        if (peer > sw || (peer == sw && graph.peerPort(sw, port) > port)) {
          cables.add(new Cable(sw, port, peer, graph.peerPort(sw, port)));
        }
      }
    }
  }

  View view() {
    List<Integer> order = new ArrayList<>(IntStream.range(0, portCounts.size()).boxed().toList());
    order.removeAll(down);
    Collections.shuffle(order, random);
    SwitchGraph.Builder graph = new SwitchGraph.Builder();
    Map<Integer, Integer> numbers = new HashMap<>();
    order.forEach(sw -> numbers.put(sw, graph.addSwitch(portCounts.get(sw))));
    for (Cable cable : cables) {
      Integer a = numbers.get(cable.a);
      Integer b = numbers.get(cable.b);
      if (a != null && b != null && !down.contains(cable)) {
        graph.link(a, cable.portA, b, cable.portB);
      }
    }
    for (Destination to : destinations) {
      Integer home = numbers.get(to.home());
      if (home != null && !down.contains(to)) {
        graph.add(new Destination(to.lid(), to.lmc(), home, to.port(), to.isHost()));
      }
    }
    return new View(graph.build(), order.stream().mapToLong(sw -> sw).toArray());
  }

  /** Takes a cable, a switch or a destination out of service. */
  void fail() {
    switch (random.nextInt(6)) {
      case 0 -> down.add(anySwitch());
      case 1 -> down.add(any(destinations));
      default -> down.add(cables.isEmpty() ? anySwitch() : any(cables));
    }
  }

  void mend() {
    if (!down.isEmpty()) {
      down.remove(any(List.copyOf(down)));
    }
  }

  void addHost() {
    addHost(anySwitch(), random.nextInt(3));
  }

  Cable cableAt(int sw, int port) {
    return cables.stream()
        .filter(
            cable ->
                (cable.a == sw && cable.portA == port) || (cable.b == sw && cable.portB == port))
        .findFirst()
        .orElseThrow();
  }

  void changeAnything() {
    switch (random.nextInt(14)) {
      case 0 -> link(anySwitch(), anySwitch());
      case 1 -> crossCables();
      case 2 -> addHost();
      case 3 -> swapLids();
      case 4 -> replaceCableByHost();
      case 5 -> hangSwitch();
      case 6, 7, 8, 9 -> fail();
      default -> mend();
    }
  }

  private void link(int a, int b) {
    cables.add(new Cable(a, newPort(a), b, newPort(b)));
  }

  private void hangSwitch() {
    int sw = portCounts.size();
    portCounts.add(0);
    destinations.add(new Destination(nextLid++, 0, sw, 0, false));
    random.ints(random.nextInt(4), 0, sw).forEach(other -> link(sw, other));
    random.ints(random.nextInt(3), 0, 2).forEach(lmc -> addHost(sw, lmc));
  }

  private void addHost(int sw, int lmc) {
    nextLid += random.nextInt(40);
    nextLid += Math.floorMod(-nextLid, 1 << lmc);
    destinations.add(new Destination(nextLid, lmc, sw, newPort(sw), true));
    nextLid += 1 << lmc;
  }

  private void crossCables() {
    if (cables.size() > 1) {
      Cable one = take(cables);
      Cable other = take(cables);
      cables.add(new Cable(one.a, one.portA, other.b, other.portB));
      cables.add(new Cable(other.a, other.portA, one.b, one.portB));
    }
  }

  private void swapLids() {
    if (destinations.size() > 1) {
      Destination one = take(destinations);
      Destination other = take(destinations);
      destinations.add(
          new Destination(one.lid(), one.lmc(), other.home(), other.port(), other.isHost()));
      destinations.add(
          new Destination(other.lid(), other.lmc(), one.home(), one.port(), one.isHost()));
    }
  }

  private void replaceCableByHost() {
    if (!cables.isEmpty()) {
      Cable cable = take(cables);
      Destination moved = take(destinations);
      destinations.add(new Destination(moved.lid(), moved.lmc(), cable.a, cable.portA, true));
    }
  }

  private int newPort(int sw) {
    portCounts.set(sw, portCounts.get(sw) + 1);
    return portCounts.get(sw);
  }

  private Integer anySwitch() {
    return random.nextInt(portCounts.size());
  }

  private <T> T any(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }

  private <T> T take(List<T> list) {
    return list.remove(random.nextInt(list.size()));
  }
}
