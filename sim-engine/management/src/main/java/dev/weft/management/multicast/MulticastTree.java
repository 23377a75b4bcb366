package dev.weft.management.multicast;

import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A multicast group's spanning tree: shortest paths from a central switch to its members. */
public final class MulticastTree {
  /**
   * A member, by the switch and port that it is cabled to.
   *
   * @param receives false if it only sends
   */
  public record Member(int home, int port, boolean receives) {}

  private static final int UNSEEN = -1;

  private final SwitchGraph graph;
  private final BitSet homes = new BitSet();

  /** Every port number, in the order in which this variant prefers them. */
  private final int[] portOrder;

  /** By switch: its port towards the origin of the last search, and 0 at the origin. */
  private final int[] portBack;

  private MulticastTree(SwitchGraph graph, List<Member> members, int variant) {
    this.graph = graph;
    int mostPorts = IntStream.range(0, graph.switchCount()).map(graph::portCount).max().orElse(0);
    portOrder =
        IntArrays.shuffle(IntStream.rangeClosed(1, mostPorts).toArray(), new Random(variant));
    portBack = new int[graph.switchCount()];
    members.forEach(member -> homes.set(member.home()));
  }

  /**
   * The ports that each switch of the tree copies the group's packets to. There is no tree unless
   * one member could hear another. Members that the first has no path to are left out.
   *
   * @param variant chooses among equal trees, so that groups spread over the fabric
   */
  public static Map<Integer, BitSet> span(SwitchGraph graph, List<Member> members, int variant) {
    if (members.size() < 2 || members.stream().noneMatch(Member::receives)) {
      return Map.of();
    }
    MulticastTree tree = new MulticastTree(graph, members, variant);
    tree.search(tree.centre(members.get(0).home()));
    return tree.portsOfBranches(members);
  }

  /** Halfway between two members that are far apart. In a fat tree that is a common ancestor. */
  private int centre(int start) {
    IntList path = new IntArrayList();
    int sw = search(search(start));
    for (; portBack[sw] != 0; sw = graph.peer(sw, portBack[sw])) {
      path.add(sw);
    }
    path.add(sw);
    return path.getInt(path.size() / 2);
  }

  /** Searches breadth first until it has every member's switch, and returns the furthest. */
  private int search(int origin) {
    Arrays.fill(portBack, UNSEEN);
    portBack[origin] = 0;
    IntList queue = IntArrayList.of(origin);
    int furthest = origin;
    int missing = homes.cardinality() - (homes.get(origin) ? 1 : 0);
    for (int head = 0; head < queue.size() && missing > 0; head++) {
      int sw = queue.getInt(head);
      for (int port : portOrder) {
        int peer = port <= graph.portCount(sw) ? graph.peer(sw, port) : SwitchGraph.NO_SWITCH;
        if (peer != SwitchGraph.NO_SWITCH && portBack[peer] == UNSEEN) {
          portBack[peer] = graph.peerPort(sw, port);
          queue.add(peer);
          if (homes.get(peer)) {
            furthest = peer;
            missing--;
          }
        }
      }
    }
    return furthest;
  }

  private Map<Integer, BitSet> portsOfBranches(List<Member> members) {
    Map<Integer, BitSet> ports = new HashMap<>();
    IntFunction<BitSet> portsOf = sw -> ports.computeIfAbsent(sw, absent -> new BitSet());
    for (Member member : members) {
      int sw = member.home();
      if (portBack[sw] == UNSEEN) {
        continue;
      }
      portsOf.apply(sw).set(member.port(), member.receives());
      while (portBack[sw] != 0 && !portsOf.apply(sw).get(portBack[sw])) {
        int parent = graph.peer(sw, portBack[sw]);
        portsOf.apply(sw).set(portBack[sw]);
        portsOf.apply(parent).set(graph.peerPort(sw, portBack[sw]));
        sw = parent;
      }
    }
    return ports;
  }
}
