package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds lanes that can never send again, because the buffers that they wait for are held by packets
 * that wait for each other. It is software, so it sees all devices at one instant.
 */
public final class Deadlocks {
  /** Lanes stall at nearly the same time, so one search serves many reports. */
  private static final long GATHERING_PS = 10 * Picos.MICROSECOND;

  /** With trains they stall further apart, and in a large incast they never cease to. */
  private static final int GATHERING_TRAINS = 64;

  /** One lane of a cycle. It waits for the buffer whose packets wait for the next. */
  public record Stop(PortRef port, int virtualLane) {}

  /** A cycle, and the tags of the packets that are stuck in it or behind it. */
  public record Deadlock(List<Stop> cycle, Set<Integer> tags) {}

  private static final Comparator<Stop> BY_PLACE =
      Comparator.comparing(Stop::port).thenComparingInt(Stop::virtualLane);

  private final Scheduler software;
  private final Consumer<Deadlock> onDeadlock;
  private final Map<Lane, Long> headSinceBySuspect = new LinkedHashMap<>();
  private boolean isSearchDue;

  Deadlocks(Scheduler software, Consumer<Deadlock> onDeadlock) {
    this.software = software;
    this.onDeadlock = onDeadlock;
  }

  void suspect(Lane lane) {
    if (lane.head == null) {
      return;
    }
    headSinceBySuspect.put(lane, lane.headSincePs());
    if (!isSearchDue) {
      isSearchDue = true;
      long trainsPs =
          lane.head.isTrain ? GATHERING_TRAINS * lane.outlet.wirePs(lane.head.wireBytes) : 0;
      software.software(
          Math.min(Math.max(GATHERING_PS, trainsPs), lane.outlet.settings().lifetimePs / 4),
          this::search);
    }
  }

  private void search() {
    isSearchDue = false;
    headSinceBySuspect
        .entrySet()
        .removeIf(
            entry ->
                entry.getKey().head == null || entry.getKey().headSincePs() != entry.getValue());
    Map<Lane, Lane> waitsFor = stuck(new LinkedHashSet<>(headSinceBySuspect.keySet()));
    Map<Lane, Deadlock> causes = new HashMap<>();
    List<Deadlock> found = new ArrayList<>();
    for (Lane start : waitsFor.keySet()) {
      List<Lane> walk = new ArrayList<>();
      Lane lane = start;
      while (!causes.containsKey(lane) && !walk.contains(lane)) {
        walk.add(lane);
        lane = requireNonNull(waitsFor.get(lane));
      }
      Deadlock cause = causes.get(lane);
      if (cause == null) {
        cause = new Deadlock(stops(walk.subList(walk.indexOf(lane), walk.size())), new HashSet<>());
        found.add(cause);
      }
      Set<Integer> tags = cause.tags;
      for (Lane stuck : walk) {
        causes.put(stuck, cause);
        stuck.forEachWaiting(packet -> tags.add(packet.tag));
      }
    }
    found.forEach(onDeadlock);
  }

  /**
   * Weeds out every lane that would get enough credits once all packets have left that do not wait
   * in the remaining lanes. Each of the rest is mapped to one whose packets hold its credits.
   */
  private static Map<Lane, Lane> stuck(Set<Lane> lanes) {
    Map<Lane, Lane> waitsFor = new LinkedHashMap<>();
    Map<Lane, Integer> held = new HashMap<>();
    Set<DataPacket> originals = new HashSet<>();
    do {
      waitsFor.clear();
      held.clear();
      originals.clear();
      for (Lane lane : lanes) {
        lane.forEachWaiting(
            waiting -> {
              // A multicast holds its credits once, however many of its copies wait.
              DataPacket original = waiting.supplier == null ? null : waiting.supplier.original();
              DataPacket packet = original != null && originals.add(original) ? original : waiting;
              if (packet.creditor != null && lanes.contains(packet.creditor)) {
                held.merge(packet.creditor, (int) packet.credits, Integer::sum);
                waitsFor.putIfAbsent(packet.creditor, lane);
              }
            });
      }
    } while (lanes.removeIf(
        lane ->
            lane.capacity - held.getOrDefault(lane, 0)
                >= lane.blocksOf(requireNonNull(lane.head))));
    return waitsFor;
  }

  private static List<Stop> stops(List<Lane> lanes) {
    List<Stop> cycle = new ArrayList<>();
    lanes.forEach(lane -> cycle.add(new Stop(lane.outlet.place(), lane.number)));
    Collections.rotate(cycle, -cycle.indexOf(Collections.min(cycle, BY_PLACE)));
    return List.copyOf(cycle);
  }
}
