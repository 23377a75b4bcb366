package dev.weft.simulator.workload.job;

import dev.weft.simulator.workload.graph.RankGroup;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where a job's ranks are: the host and the adapter of each. */
final class Seats {
  private final List<PortRef> ports;
  private final Topology topology;
  private final int[] hostOf;

  /** By host: the first rank on each of its adapters. */
  private final List<List<Integer>> owners = new ArrayList<>();

  /** By rank: its adapter's place among those of its host. */
  private final int[] adapterOf;

  Seats(List<PortRef> ports, Topology topology) {
    this.ports = ports;
    this.topology = topology;
    hostOf = new int[ports.size()];
    adapterOf = new int[ports.size()];
    Map<String, Integer> hosts = new HashMap<>();
    Map<PortRef, Integer> adapters = new HashMap<>();
    for (int rank = 0; rank < ports.size(); rank++) {
      hostOf[rank] =
          hosts.computeIfAbsent(topology.node(ports.get(rank)).host(), unseen -> hosts.size());
      if (hostOf[rank] == owners.size()) {
        owners.add(new ArrayList<>());
      }
      List<Integer> ofHost = owners.get(hostOf[rank]);
      adapterOf[rank] = adapters.computeIfAbsent(ports.get(rank), unseen -> ofHost.size());
      if (adapterOf[rank] == ofHost.size()) {
        ofHost.add(rank);
      }
    }
  }

  int ranks() {
    return ports.size();
  }

  int hosts() {
    return owners.size();
  }

  PortRef portOf(int rank) {
    return ports.get(rank);
  }

  String nameOf(int rank) {
    return topology.node(ports.get(rank)).name();
  }

  boolean shareHost(int rank, int other) {
    return hostOf[rank] == hostOf[other];
  }

  RankGroup.Member member(int rank) {
    return new RankGroup.Member(rank, hostOf[rank], adapterOf[rank]);
  }

  /**
   * The rank whose adapter carries a transfer out of the sender's host: the one on the receiver's
   * rail.
   */
  int gateway(int from, int to) {
    List<Integer> own = owners.get(hostOf[from]);
    int inPlace = own.get(adapterOf[to] % own.size());
    if (own.size() == owners.get(hostOf[to]).size()) {
      return inPlace;
    }
    String rail = topology.node(ports.get(to)).hca();
    return own.stream()
        .filter(rank -> topology.node(ports.get(rank)).hca().equals(rail))
        .findFirst()
        .orElse(inPlace);
  }
}
