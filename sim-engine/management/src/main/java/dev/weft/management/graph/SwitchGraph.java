package dev.weft.management.graph;

import dev.weft.topology.Lids;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What routing knows of a subnet: switches numbered from 0, their links, and the destinations. */
public final class SwitchGraph {
  /** The peer of a port that leads to no switch. */
  public static final int NO_SWITCH = -1;

  /** Tells which links count, by either of their ends. */
  public interface LinkFilter {
    LinkFilter ALL = (sw, port) -> true;

    boolean works(int sw, int port);
  }

  private final int[][] peers;
  private final int[][] peerPorts;
  private final List<Destination> destinations;
  private final int topLid;

  private SwitchGraph(int[][] peers, int[][] peerPorts, List<Destination> destinations) {
    this.peers = peers;
    this.peerPorts = peerPorts;
    this.destinations = List.copyOf(destinations);
    int top = 0;
    for (Destination to : this.destinations) {
      top = Math.max(top, to.lid() + to.lidCount() - 1);
    }
    topLid = top;
  }

  public int switchCount() {
    return peers.length;
  }

  public int portCount(int sw) {
    return peers[sw].length - 1;
  }

  /** The switch beyond a port, which a loopback cable makes {@code sw}, or {@link #NO_SWITCH}. */
  public int peer(int sw, int port) {
    return peers[sw][port];
  }

  public int peerPort(int sw, int port) {
    return peerPorts[sw][port];
  }

  public List<Destination> destinations() {
    return destinations;
  }

  /** The same switches and destinations, with only some of the links. */
  public SwitchGraph keeping(LinkFilter filter) {
    Builder kept = new Builder();
    IntStream.range(0, peers.length).forEach(sw -> kept.addSwitch(portCount(sw)));
    for (int sw = 0; sw < peers.length; sw++) {
      for (int port = 1; port < peers[sw].length; port++) {
        if (peers[sw][port] != NO_SWITCH && filter.works(sw, port)) {
          kept.link(sw, port, peers[sw][port], peerPorts[sw][port]);
        }
      }
    }
    destinations.forEach(kept::add);
    return kept.build();
  }

  /** The same without the link at a port, if there is one. What stays is shared, not copied. */
  public SwitchGraph without(int sw, int port) {
    int peer = peers[sw][port];
    if (peer == NO_SWITCH) {
      return this;
    }
    int[][] rest = peers.clone();
    rest[sw] = peers[sw].clone();
    rest[peer] = peers[peer].clone();
    rest[sw][port] = NO_SWITCH;
    rest[peer][peerPorts[sw][port]] = NO_SWITCH;
    return new SwitchGraph(rest, peerPorts, destinations);
  }

  /** The same switches and links, with other destinations. */
  public SwitchGraph leadingTo(List<Destination> others) {
    return new SwitchGraph(peers, peerPorts, others);
  }

  /** Whether a switch's ports lead to the same numbers in another graph, which must have it. */
  public boolean hasSamePeers(SwitchGraph other, int sw) {
    return Arrays.equals(peers[sw], other.peers[sw]);
  }

  /** The highest LID of any destination. */
  public int topLid() {
    return topLid;
  }

  /**
   * The switches that one is connected to, breadth first.
   *
   * @param hops by switch. It must be negative for those not yet reached, and gets their distance.
   */
  public int[] search(int first, LinkFilter filter, int[] hops) {
    IntArrayList found = IntArrayList.of(first);
    hops[first] = 0;
    for (int next = 0; next < found.size() && found.size() < peers.length; next++) {
      int sw = found.getInt(next);
      int[] neighbours = peers[sw];
      for (int port = 1; port < neighbours.length; port++) {
        int peer = neighbours[port];
        if (peer != NO_SWITCH && hops[peer] < 0 && filter.works(sw, port)) {
          hops[peer] = hops[sw] + 1;
          found.add(peer);
        }
      }
    }
    return found.toIntArray();
  }

  /** Distances for a {@link #search} to begin with. */
  public int[] unreached() {
    int[] hops = new int[peers.length];
    Arrays.fill(hops, -1);
    return hops;
  }

  /** The connected parts, each in the order of a search from its lowest-numbered switch. */
  public List<int[]> parts(LinkFilter filter) {
    List<int[]> parts = new ArrayList<>();
    int[] hops = unreached();
    for (int sw = 0; sw < hops.length; sw++) {
      if (hops[sw] < 0) {
        parts.add(search(sw, filter, hops));
      }
    }
    return parts;
  }

  /** For each switch, the lowest-numbered one that it is connected to. */
  public int[] partOfEach() {
    int[] partOf = new int[peers.length];
    for (int[] part : parts(LinkFilter.ALL)) {
      for (int sw : part) {
        partOf[sw] = part[0];
      }
    }
    return partOf;
  }

  /** Builds one graph, and must not be used after that. */
  public static final class Builder {
    private final List<int[]> peers = new ArrayList<>();
    private final List<int[]> peerPorts = new ArrayList<>();
    private final List<Destination> destinations = new ArrayList<>();
    private final BitSet claimed = new BitSet();

    /** Adds a switch and returns its number. */
    public int addSwitch(int portCount) {
      int[] none = new int[portCount + 1];
      Arrays.fill(none, NO_SWITCH);
      peers.add(none);
      peerPorts.add(new int[portCount + 1]);
      return peers.size() - 1;
    }

    public void link(int sw, int port, int peer, int peerPort) {
      peers.get(sw)[port] = peer;
      peerPorts.get(sw)[port] = peerPort;
      peers.get(peer)[peerPort] = sw;
      peerPorts.get(peer)[peerPort] = port;
    }

    public void add(Destination destination) {
      destinations.add(destination);
    }

    /** Adds a destination unless its LIDs are not unicast, or an earlier claim has one of them. */
    public boolean claim(Destination to) {
      int end = to.lid() + to.lidCount();
      boolean isFree =
          Lids.isUnicast(to.lid())
              && Lids.isUnicast(end - 1)
              && claimed.get(to.lid(), end).isEmpty();
      if (isFree) {
        claimed.set(to.lid(), end);
        add(to);
      }
      return isFree;
    }

    public SwitchGraph build() {
      return new SwitchGraph(
          peers.toArray(int[][]::new), peerPorts.toArray(int[][]::new), destinations);
    }
  }
}
