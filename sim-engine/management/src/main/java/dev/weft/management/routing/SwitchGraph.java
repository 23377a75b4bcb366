package dev.weft.management.routing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What routing knows of a subnet: switches numbered from 0, their links, and the destinations. */
public final class SwitchGraph {
  /** The peer of a port that leads to no switch. */
  public static final int NO_SWITCH = -1;

  private final int[][] peers;
  private final int[][] peerPorts;
  private final List<Destination> destinations;
  private final int topLid;

  private SwitchGraph(Builder builder) {
    peers = builder.peers.toArray(int[][]::new);
    peerPorts = builder.peerPorts.toArray(int[][]::new);
    destinations = List.copyOf(builder.destinations);
    topLid = destinations.stream().mapToInt(to -> to.lid() + to.lidCount() - 1).max().orElse(0);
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

  /** The highest LID of any destination. */
  public int topLid() {
    return topLid;
  }

  /** Builds one graph, and must not be used after that. */
  public static final class Builder {
    private final List<int[]> peers = new ArrayList<>();
    private final List<int[]> peerPorts = new ArrayList<>();
    private final List<Destination> destinations = new ArrayList<>();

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

    public SwitchGraph build() {
      return new SwitchGraph(this);
    }
  }
}
