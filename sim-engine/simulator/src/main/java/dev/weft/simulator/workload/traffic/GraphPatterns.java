package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.simulator.workload.graph.Algorithm;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.graph.Rank;
import dev.weft.simulator.workload.graph.RankGroup;
import dev.weft.simulator.workload.graph.Transport;
import dev.weft.simulator.workload.graph.Work;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.function.BiFunction;

/** The patterns that are collectives. Each host is a rank, and each transfer a flow of its own. */
public final class GraphPatterns {
  /**
   * {@code goesOnAtEnd} frees a sender when its flow ends, even in failure, and not as the last
   * packet leaves.
   */
  private record Flows(
      TrafficStep step, List<PortRef> hosts, WorkRequest.Operation operation, boolean goesOnAtEnd)
      implements Transport {
    @Override
    public void transfer(int from, int to, long bytes, Runnable sent, Runnable arrived) {
      step.launch(
          new Transfer(hosts.get(from), hosts.get(to), bytes, 0),
          operation,
          new Flow.Observer() {
            @Override
            public void onSent() {
              if (!goesOnAtEnd) {
                sent.run();
              }
            }

            @Override
            public void onArrival() {
              arrived.run();
            }

            @Override
            public void onEnd() {
              if (goesOnAtEnd) {
                sent.run();
              }
            }
          });
    }

    @Override
    public void compute(int rank, long durationPs, Runnable done) {
      step.context.afterPs(durationPs, done);
    }

    void run(BiFunction<RankGroup, Integer, Work> work) {
      RankGroup group = RankGroup.apart(hosts.size());
      Rank.of(hosts.size(), this)
          .forEach(rank -> work.apply(group, rank.number()).start(rank, () -> {}));
    }
  }

  private GraphPatterns() {}

  /** A ring, with pieces of equal size. One failed flow stops it. */
  public static TrafficPattern allreduce(List<PortRef> hosts, long vectorBytes) {
    long pieceBytes = (vectorBytes + hosts.size() - 1) / hosts.size();
    long flows = (long) hosts.size() * Collective.ALLREDUCE.timesSent(hosts.size());
    return new TrafficPattern(
        flows,
        Math.multiplyExact(flows, pieceBytes),
        new TrafficPattern.Grain(pieceBytes, flows / hosts.size()),
        step ->
            new Flows(step, hosts, WorkRequest.Operation.SEND, false)
                .run(
                    (group, rank) ->
                        Collective.ALLREDUCE.work(
                            Algorithm.RING, group, rank, pieceBytes * hosts.size(), 0)));
  }

  /** Each host sends to the next, then to the next but one, and so on, one flow at a time. */
  public static TrafficPattern allToAll(List<PortRef> hosts, long bytes) {
    long flows = (long) hosts.size() * (hosts.size() - 1);
    return new TrafficPattern(
        flows,
        Math.multiplyExact(flows, bytes),
        new TrafficPattern.Grain(bytes, flows / hosts.size(), hosts.size() - 1),
        step ->
            new Flows(step, hosts, step.workload.operation(), true)
                .run(
                    (group, rank) -> Collective.allToAllInTurn(group, rank, bytes * hosts.size())));
  }
}
