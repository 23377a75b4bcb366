package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** How busy and how stalled the directions of some links were. */
public final class LinkUsage {
  private static final int LISTED = 5;

  /** Both shares are of the time of a step. */
  public record Direction(String from, String to, double busyShare, double stalledShare) {}

  /** The same of what one port sends. */
  public record Shares(double busy, double stalled) {}

  /** The first few by each share. */
  public record Ranking(List<Direction> busiest, List<Direction> mostStalled) {}

  record Use(PortRef from, PortRef to, Shares shares) {
    Use peak(Use other) {
      return new Use(
          from,
          other.to,
          new Shares(
              Math.max(shares.busy, other.shares.busy),
              Math.max(shares.stalled, other.shares.stalled)));
    }
  }

  private final Map<PortRef, Use> byPort = new LinkedHashMap<>();

  LinkUsage(List<Use> uses) {
    uses.forEach(use -> byPort.put(use.from, use));
  }

  /** Raises each share to the other's. An average would let a long idle step hide a busy one. */
  LinkUsage raiseTo(LinkUsage other) {
    other.byPort.forEach((port, use) -> byPort.merge(port, use, Use::peak));
    return this;
  }

  Map<PortRef, Shares> shares() {
    return byPort.values().stream().collect(Collectors.toMap(Use::from, Use::shares));
  }

  Ranking ranking(Topology topology) {
    return new Ranking(top(Shares::busy, topology), top(Shares::stalled, topology));
  }

  /** Of equals, the earlier come first. It sorts nothing, as there may be 100,000 links. */
  private List<Direction> top(ToDoubleFunction<Shares> share, Topology topology) {
    List<Use> best = new ArrayList<>();
    for (Use use : byPort.values()) {
      double own = share.applyAsDouble(use.shares);
      int place = best.size();
      while (place > 0 && share.applyAsDouble(best.get(place - 1).shares) < own) {
        place--;
      }
      if (own > 0 && place < LISTED) {
        best.add(place, use);
      }
    }
    return best.stream()
        .limit(LISTED)
        .map(
            use ->
                new Direction(
                    topology.name(use.from),
                    topology.name(use.to),
                    use.shares.busy,
                    use.shares.stalled))
        .toList();
  }
}
