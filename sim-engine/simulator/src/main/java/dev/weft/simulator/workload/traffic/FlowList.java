package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Flows that do not wait for each other. */
public final class FlowList extends TrafficPattern {
  private final int flows;
  private final long bytes;
  private final Function<SplittableRandom, List<Transfer>> transfers;

  private FlowList(int flows, long bytes, Function<SplittableRandom, List<Transfer>> transfers) {
    this.flows = flows;
    this.bytes = bytes;
    this.transfers = transfers;
  }

  public static FlowList of(List<Transfer> transfers) {
    return new FlowList(
        transfers.size(), transfers.stream().mapToLong(Transfer::bytes).sum(), random -> transfers);
  }

  /** Each of the first ports sends to the one at the same place among the second. */
  public static FlowList pairs(List<PortRef> from, List<PortRef> to, long bytes) {
    return of(paired(from, to, bytes));
  }

  public static FlowList shift(List<PortRef> hosts, int distance, long bytes) {
    List<PortRef> shifted = new ArrayList<>(hosts);
    Collections.rotate(shifted, -distance);
    return pairs(hosts, shifted, bytes);
  }

  /** Each host sends to one other and receives from one other, as the run's seed has it. */
  public static FlowList permutation(List<PortRef> hosts, long bytes) {
    return new FlowList(
        hosts.size(),
        hosts.size() * bytes,
        random -> {
          // Sattolo's shuffle, which leaves nothing in its place.
          List<PortRef> shuffled = new ArrayList<>(hosts);
          for (int i = shuffled.size() - 1; i > 0; i--) {
            Collections.swap(shuffled, i, random.nextInt(i));
          }
          return paired(hosts, shuffled, bytes);
        });
  }

  @Override
  public long flows() {
    return flows;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  void start(Job job) {
    for (Transfer transfer : transfers.apply(job.context.random())) {
      job.launch(transfer, job.workload.operation(), Flow.Sequel.NONE);
    }
  }

  private static List<Transfer> paired(List<PortRef> from, List<PortRef> to, long bytes) {
    return IntStream.range(0, from.size())
        .mapToObj(i -> new Transfer(from.get(i), to.get(i), bytes, 0))
        .toList();
  }
}
