package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Who sends how much to whom, and when. */
public final class TrafficPattern {
  /**
   * The finest detail that it has.
   *
   * @param flowsInTurn how many flows a host sends, each after the one before
   * @param fanIn the most flows that one port can receive at once, if senders get out of step
   */
  record Grain(long smallestFlowBytes, long flowsInTurn, int fanIn) {
    static final Grain PACKETS = new Grain(0, 1);
    static final Grain UNKNOWN = new Grain(0, 0);

    Grain(long smallestFlowBytes, long flowsInTurn) {
      this(smallestFlowBytes, flowsInTurn, 1);
    }

    static Grain of(List<Transfer> transfers) {
      Map<PortRef, Integer> fanIns = new HashMap<>();
      transfers.forEach(each -> fanIns.merge(each.to(), 1, Integer::sum));
      return new Grain(
          transfers.stream().mapToLong(Transfer::bytes).min().orElse(0),
          1,
          fanIns.values().stream().reduce(1, Math::max));
    }
  }

  final Grain grain;
  private final long flows;
  private final long bytes;
  final Consumer<TrafficStep> starter;

  TrafficPattern(long flows, long bytes, Grain grain, Consumer<TrafficStep> starter) {
    this.grain = grain;
    this.flows = flows;
    this.bytes = bytes;
    this.starter = starter;
  }

  boolean hasOneSize() {
    return bytes == flows * grain.smallestFlowBytes();
  }

  /** Flows that do not wait for each other. */
  public static TrafficPattern of(List<Transfer> transfers) {
    long bytes = transfers.stream().mapToLong(Transfer::bytes).sum();
    return new TrafficPattern(
        transfers.size(),
        bytes,
        Grain.of(transfers),
        step ->
            transfers.forEach(
                each -> step.launch(each, step.workload.operation(), Flow.Observer.NONE)));
  }

  /** Each of the first ports sends to the one at the same place among the second. */
  public static TrafficPattern pairs(List<PortRef> from, List<PortRef> to, long bytes) {
    return of(
        IntStream.range(0, from.size())
            .mapToObj(i -> new Transfer(from.get(i), to.get(i), bytes, 0))
            .toList());
  }

  public static TrafficPattern shift(List<PortRef> hosts, int distance, long bytes) {
    List<PortRef> shifted = new ArrayList<>(hosts);
    Collections.rotate(shifted, -distance);
    return pairs(hosts, shifted, bytes);
  }

  /** Each host sends to one other and receives from one other, chosen by the run's seed. */
  public static TrafficPattern permutation(List<PortRef> hosts, long bytes) {
    Consumer<TrafficStep> starter =
        step -> {
          // Sattolo's shuffle, which leaves nothing in its place.
          List<PortRef> shuffled = new ArrayList<>(hosts);
          for (int i = shuffled.size() - 1; i > 0; i--) {
            Collections.swap(shuffled, i, step.context.random().nextInt(i));
          }
          pairs(hosts, shuffled, bytes).starter.accept(step);
        };
    return new TrafficPattern(hosts.size(), hosts.size() * bytes, new Grain(bytes, 1), starter);
  }

  /**
   * Each host sends datagrams to random others, at random times that average a share of its link.
   */
  public static TrafficPattern uniform(List<PortRef> hosts, long bytes, double load) {
    return new TrafficPattern(
        hosts.size(),
        (long) ((double) hosts.size() * (double) bytes),
        Grain.PACKETS,
        step -> new UniformRun(step, bytes).start(hosts, load));
  }

  /** How many flows there are to be. */
  public long flows() {
    return flows;
  }

  /** The payload of them all. */
  public long bytes() {
    return bytes;
  }
}
