package dev.weft.sim.script.traffic;

import dev.weft.sim.scenario.Measure;
import dev.weft.sim.traffic.Figures;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The figures of traffic that an expectation can bound. */
final class TrafficMeasures {
  static final Measure<Figures> FAILED =
      Measure.count("flows_failed", "how many flows have failed", Figures::failed);
  static final Measure<Figures> SLOWEST =
      rate(
          "slowest_flow",
          "the throughput of the slowest flow",
          figures -> figures.flowMbps().min());
  private static final Measure<Figures> COMPLETION_P50 =
      completion(
          "completion_p50",
          "the median time that a flow took",
          figures -> figures.completionNs().p50());
  private static final Measure<Figures> COMPLETION_P99 =
      completion("completion_p99", "its 99th percentile", figures -> figures.completionNs().p99());
  private static final Measure<Figures> COMPLETION_MAX =
      completion("completion_max", "its largest", figures -> figures.completionNs().max());

  /** How far the traffic has come. */
  static final List<Measure<Figures>> PROGRESS =
      List.of(
          Measure.count("flows_completed", "how many flows have completed", Figures::completed),
          Measure.count(
              "packets_delivered", "how many packets of payload have arrived", Figures::packets),
          Measure.rate(
              "throughput",
              "the payload of all flows together",
              figures -> Math.round(figures.gbps() * 1000)));

  /** How well it has gone, which says nothing before a packet has arrived or something is wrong. */
  static final List<Measure<Figures>> QUALITY =
      List.of(
          FAILED,
          Measure.count(
              "retransmissions", "how many packets were sent again", Figures::retransmissions),
          SLOWEST,
          rate(
              "fastest_flow", "the throughput of the fastest", figures -> figures.flowMbps().max()),
          latency(
              "latency_p50",
              "the median latency of a packet",
              figures -> figures.latencyNs().p50()),
          latency("latency_p99", "its 99th percentile", figures -> figures.latencyNs().p99()),
          latency("latency_max", "its largest", figures -> figures.latencyNs().max()),
          COMPLETION_P50,
          COMPLETION_P99,
          COMPLETION_MAX,
          Measure.time("longest_gap", "the longest that a flow stalled", Figures::longestGapNs));

  static final List<Measure<Figures>> ALL =
      Stream.concat(PROGRESS.stream(), QUALITY.stream()).toList();

  /** The percentage of the flows that each of these figures speaks for. */
  private static final Map<Measure<Figures>, Integer> COVERED =
      Map.of(SLOWEST, 100, COMPLETION_P50, 50, COMPLETION_P99, 99, COMPLETION_MAX, 100);

  private TrafficMeasures() {}

  static Optional<String> fault(Measure<Figures> measure, Figures figures, Values values) {
    return measure.fault(figures, values).or(() -> shortfall(measure, figures, values));
  }

  /** A flow that has not completed is not quick enough for any bound, however soon it failed. */
  private static Optional<String> shortfall(
      Measure<Figures> measure, Figures figures, Values values) {
    long worst = measure.equals(SLOWEST) ? 0 : Long.MAX_VALUE;
    if (100 * figures.completed() >= COVERED.getOrDefault(measure, 0) * figures.flows()
        || measure.admits(values, worst)) {
      return Optional.empty();
    }
    return Optional.of(
        "%s is not met by %s that did not complete"
            .formatted(
                measure.key().name(), Words.count(figures.flows() - figures.completed(), "flow")));
  }

  private static Measure<Figures> rate(String name, String help, ToLongFunction<Figures> value) {
    return Measure.rate(name, help, value)
        .once(figures -> figures.completed() + figures.failed() > 0);
  }

  private static Measure<Figures> completion(
      String name, String help, ToLongFunction<Figures> value) {
    return Measure.time(name, help, value).once(figures -> figures.completionNs().max() > 0);
  }

  private static Measure<Figures> latency(String name, String help, ToLongFunction<Figures> value) {
    return Measure.time(name, help, value).once(figures -> figures.packets() > 0);
  }
}
