package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.ipoib.wire.LinkAddress;
import dev.weft.topology.Lids;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An interface's endpoints by link address for sending, and by GID and by LID for finding senders.
 *
 * <p>Most unicasts have no GRH, so their sender is found by LID. A packet's QP number and LID are
 * compared before anything is stored, or a restarted peer would never look stale. A LID's old owner
 * is evicted, or it would be credited with the new owner's packets. That still happens if a LID
 * changes hands unannounced and both owners have the same QP number.
 */
class EndpointTables {
  /** Hears of the endpoints that a received packet shows to be stale. */
  interface Listener {
    void replaced(Endpoint old, Endpoint successor);

    void evicted(Endpoint oldOwner);
  }

  final Map<LinkAddress, Endpoint> byAddress = new HashMap<>();
  final Map<Gid, Endpoint> byGid = new LinkedHashMap<>();

  /** Peers only: a multicast LID may be several groups' at once, and is never a packet's source. */
  final Map<Integer, Endpoint> byLid = new HashMap<>();

  private final Listener listener;

  EndpointTables(Listener listener) {
    this.listener = listener;
  }

  Optional<Endpoint> at(LinkAddress address) {
    return Optional.ofNullable(byAddress.get(address));
  }

  boolean isEmpty() {
    return byAddress.isEmpty() && byGid.isEmpty() && byLid.isEmpty();
  }

  boolean knows(Gid gid) {
    return byGid.containsKey(gid);
  }

  /** Finds the sender of a packet that names its GID, in a GRH or in ARP. */
  Endpoint senderByGid(LinkAddress address, int lid) {
    Endpoint known = byGid.get(address.gid());
    if (known != null && known.address.equals(address) && known.lid == lid) {
      return known;
    }
    Endpoint sender = new Endpoint(address, lid);
    if (known != null) {
      remove(known);
      listener.replaced(known, sender);
    }
    evictOwner(lid);
    add(sender);
    return sender;
  }

  /**
   * Finds the sender of a packet without a GID. If the QP number has changed, the peer has
   * restarted or the LID has a new owner, so the sender is unknown.
   */
  Optional<Endpoint> senderByLid(int lid, int queuePair) {
    Endpoint known = byLid.get(lid);
    if (known != null && known.address.queuePair() != queuePair) {
      remove(known);
      return Optional.empty();
    }
    return Optional.ofNullable(known);
  }

  /** Forgets whoever had a LID that another port has been seen to use. */
  void evictOwner(int lid) {
    Endpoint owner = byLid.get(lid);
    if (owner != null) {
      remove(owner);
      listener.evicted(owner);
    }
  }

  /** No table may hold its GID or its LID. */
  void add(Endpoint endpoint) {
    byAddress.put(endpoint.address, endpoint);
    byGid.put(endpoint.gid(), endpoint);
    if (Lids.isUnicast(endpoint.lid)) {
      byLid.put(endpoint.lid, endpoint);
    }
  }

  /** Leaves alone any endpoint that has taken its place. */
  void remove(Endpoint endpoint) {
    byAddress.remove(endpoint.address, endpoint);
    byGid.remove(endpoint.gid(), endpoint);
    byLid.remove(endpoint.lid, endpoint);
  }

  List<Endpoint> peers() {
    return byGid.values().stream().filter(endpoint -> !endpoint.gid().isMulticast()).toList();
  }

  /** The first way in which the tables differ, in words. */
  final Optional<String> disagreement() {
    Stream<String> missing = byGid.values().stream().flatMap(this::faults);
    Stream<String> stale =
        Stream.concat(
            stale("address", byAddress, endpoint -> endpoint.address),
            stale("LID", byLid, endpoint -> endpoint.lid));
    return Stream.concat(missing, stale).findFirst();
  }

  private Stream<String> faults(Endpoint endpoint) {
    boolean isUnderLid = endpoint.equals(byLid.get(endpoint.lid));
    if (!endpoint.equals(byAddress.get(endpoint.address))) {
      return Stream.of("the table by address lacks " + endpoint);
    }
    if (isUnderLid != Lids.isUnicast(endpoint.lid)) {
      return Stream.of(
          "the table by LID " + (isUnderLid ? "holds the group " : "lacks ") + endpoint);
    }
    return Stream.ofNullable(endpoint.destination)
        .filter(to -> to.route().destinationLid() != endpoint.lid)
        .map(to -> "the path to " + endpoint + " leads to LID " + to.route().destinationLid());
  }

  private <K> Stream<String> stale(String name, Map<K, Endpoint> table, Function<Endpoint, K> key) {
    return table.entrySet().stream()
        .filter(
            entry ->
                !entry.getKey().equals(key.apply(entry.getValue()))
                    || !entry.getValue().equals(byGid.get(entry.getValue().gid())))
        .map(entry -> "the table by " + name + " still holds " + entry.getValue());
  }
}
