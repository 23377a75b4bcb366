package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.Comparator;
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

  private List<Direction> top(ToDoubleFunction<Shares> share, Topology topology) {
    return byPort.values().stream()
        .filter(use -> share.applyAsDouble(use.shares) > 0)
        .sorted(Comparator.comparingDouble(use -> -share.applyAsDouble(use.shares)))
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
