package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.PortRef;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Follows back-pressure at one instant, from the hosts that it holds up to the links where it
 * begins. It is software, and visits only the switches on that way.
 */
public final class BackPressure {
  /** Packets of one queue pair that wait at one port, so many links before the root. */
  public record Waiting(
      int tag,
      int sourceLid,
      int destinationLid,
      int destinationQp,
      int serviceLevel,
      PortRef at,
      int linksToRoot) {}

  private record Lead(Lane root, int links) {}

  private final IntFunction<List<LinkLayer>> portsOfSwitch;
  private final BitSet scanned = new BitSet();

  /** For each lane, the lanes beyond it whose packets hold its credits, and how many they hold. */
  private final Map<Lane, Map<Lane, Integer>> holders = new HashMap<>();

  /** Each lane that is out of credits, and the lane that holds most of them. */
  private final Map<Lane, Lane> waitsFor = new LinkedHashMap<>();

  private final Map<Lane, Optional<Lead>> leads = new HashMap<>();

  private BackPressure(IntFunction<List<LinkLayer>> portsOfSwitch) {
    this.portsOfSwitch = portsOfSwitch;
  }

  /**
   * The ports that hold others up though they have credits or lead to a host, each with the payload
   * that waits in it and behind it. Whether such a port is full shows only over time.
   */
  public static Map<LinkLayer, List<Waiting>> trace(
      List<LinkLayer> hosts, IntFunction<List<LinkLayer>> portsOfSwitch) {
    BackPressure search = new BackPressure(portsOfSwitch);
    hosts.forEach(host -> forEachLane(host, search::explore));
    Map<LinkLayer, List<Waiting>> byRoot = new LinkedHashMap<>();
    Set<Lane> roots = new HashSet<>();
    for (Lane lane : search.waitsFor.keySet()) {
      search
          .lead(lane)
          .ifPresent(
              lead -> {
                List<Waiting> waiting =
                    byRoot.computeIfAbsent(lead.root.outlet, unseen -> new ArrayList<>());
                if (roots.add(lead.root)) {
                  list(lead.root, 0, waiting);
                }
                list(lane, lead.links, waiting);
              });
    }
    return byRoot;
  }

  private static void forEachLane(LinkLayer port, Consumer<Lane> action) {
    for (int rest = port.waiting; rest != 0; rest &= rest - 1) {
      action.accept(port.lowestOf(rest));
    }
  }

  private void explore(Lane first) {
    if (!isShortOfCredits(first)) {
      return;
    }
    Deque<Lane> left = new ArrayDeque<>(List.of(first));
    while (!left.isEmpty()) {
      Lane lane = left.pop();
      if (!isShortOfCredits(lane) || waitsFor.containsKey(lane)) {
        continue;
      }
      Map<Lane, Integer> held = holdersOf(lane);
      // On a long cable it is the packets in flight that use the credits up.
      if (4 * held.values().stream().mapToInt(blocks -> blocks).sum() > lane.capacity) {
        waitsFor.put(lane, Collections.max(held.entrySet(), Map.Entry.comparingByValue()).getKey());
        left.addAll(held.keySet());
      }
    }
  }

  /** A lane that could not send a packet of the largest MTU is as good as out of credits. */
  private static boolean isShortOfCredits(Lane lane) {
    return lane.head != null
        && lane.credits < Math.max(Lane.PACKET_BLOCKS, lane.blocksOf(lane.head));
  }

  private Map<Lane, Integer> holdersOf(Lane lane) {
    ReceiveSide far = lane.outlet.far;
    if (far != null && lane.outlet.isFarSwitch && !scanned.get(far.place().node())) {
      scanned.set(far.place().node());
      portsOfSwitch
          .apply(far.place().node())
          .forEach(port -> forEachLane(port, this::noteHeldCredits));
    }
    return holders.getOrDefault(lane, Map.of());
  }

  private void noteHeldCredits(Lane holder) {
    holder.forEachWaiting(
        packet -> {
          if (packet.creditor != null) {
            holders
                .computeIfAbsent(packet.creditor, unseen -> new LinkedHashMap<>(4))
                .merge(holder, (int) packet.credits, Integer::sum);
          }
        });
  }

  /** Empty if the way ends in a cycle, or at a lane that lacks credits for another reason. */
  private Optional<Lead> lead(Lane first) {
    Deque<Lane> way = new ArrayDeque<>();
    Lane lane = first;
    while (waitsFor.containsKey(lane) && leads.putIfAbsent(lane, Optional.empty()) == null) {
      way.push(lane);
      lane = waitsFor.get(lane);
    }
    boolean isRoot =
        lane.credits >= lane.blocksOf(requireNonNull(lane.head)) || !lane.outlet.isFarSwitch;
    Optional<Lead> lead =
        leads.getOrDefault(lane, isRoot ? Optional.of(new Lead(lane, 0)) : Optional.empty());
    for (Lane earlier : way) {
      lead = lead.map(next -> new Lead(next.root, next.links + 1));
      leads.put(earlier, lead);
    }
    return lead;
  }

  /** Leaves out acknowledgements, MADs and multicasts, which are no flow's payload. */
  private static void list(Lane lane, int linksToRoot, List<Waiting> into) {
    PortRef at = lane.outlet.place();
    LongSet seen = new LongOpenHashSet();
    lane.forEachWaiting(
        packet -> {
          long address =
              ((long) packet.sourceLid << 48)
                  | ((long) packet.destinationLid << 32)
                  | packet.destinationQp;
          if (packet.payloadBytes > 0
              && packet.destinationQp > 1
              && !packet.isMulticast()
              && seen.add(address)) {
            into.add(
                new Waiting(
                    packet.tag,
                    packet.sourceLid,
                    packet.destinationLid,
                    packet.destinationQp,
                    packet.serviceLevel,
                    at,
                    linksToRoot));
          }
        });
  }
}
