package dev.weft.session.scenario.traffic;

import dev.weft.session.scenario.Measure;
import dev.weft.simulator.figures.Distribution.Summary;
import dev.weft.simulator.workload.traffic.FlowFigures;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The figures of traffic that an expectation can bound. */
final class TrafficMeasures {
  static final Measure<FlowFigures> FAILED =
      Measure.count("flows_failed", "how many flows have failed", FlowFigures::failed);
  static final Measure<FlowFigures> SLOWEST =
      rate("slowest_flow", "the throughput of the slowest flow", Summary::min);
  private static final Measure<FlowFigures> COMPLETION_P50 =
      completion("completion_p50", "the median time that a flow took", Summary::p50);
  private static final Measure<FlowFigures> COMPLETION_P99 =
      completion("completion_p99", "its 99th percentile", Summary::p99);
  private static final Measure<FlowFigures> COMPLETION_MAX =
      completion("completion_max", "its largest", Summary::max);

  private static final Measure<FlowFigures> PING_PONG_P50 =
      pingPong("ping_pong_p50", "the median latency of a ping-pong's messages", Summary::p50);
  private static final Measure<FlowFigures> PING_PONG_P99 =
      pingPong("ping_pong_p99", "its 99th percentile", Summary::p99);
  private static final Measure<FlowFigures> PING_PONG_MAX =
      pingPong("ping_pong_max", "its largest", Summary::max);

  /** How far the traffic has come. */
  static final List<Measure<FlowFigures>> PROGRESS =
      List.of(
          Measure.count("flows_completed", "how many flows have completed", FlowFigures::completed),
          Measure.count(
              "packets_delivered",
              "how many packets of payload have arrived",
              FlowFigures::packets),
          Measure.count("messages", "how many messages have completed", FlowFigures::messages),
          Measure.count(
              "messages_per_second",
              "those of all flows together, in a second",
              FlowFigures::messagesPerSecond),
          Measure.rate(
              "throughput",
              "the payload of all flows together",
              figures -> Math.round(figures.gbps() * 1e6)));

  /** How well it has gone, which says nothing before a packet has arrived or something is wrong. */
  static final List<Measure<FlowFigures>> QUALITY =
      List.of(
          FAILED,
          Measure.count(
              "retransmissions", "how many packets were sent again", FlowFigures::retransmissions),
          SLOWEST,
          rate("fastest_flow", "the throughput of the fastest", Summary::max),
          latency("latency_p50", "the median latency of a packet", Summary::p50),
          latency("latency_p99", "its 99th percentile", Summary::p99),
          latency("latency_max", "its largest", Summary::max),
          COMPLETION_P50,
          COMPLETION_P99,
          COMPLETION_MAX,
          PING_PONG_P50,
          PING_PONG_P99,
          PING_PONG_MAX,
          Measure.time(
              "longest_gap", "the longest that a flow stalled", FlowFigures::longestGapNs));

  static final List<Measure<FlowFigures>> ALL =
      Stream.concat(PROGRESS.stream(), QUALITY.stream()).toList();

  /** The percentage of the flows that each of these figures speaks for. */
  private static final Map<Measure<FlowFigures>, Integer> COVERED =
      Map.of(
          SLOWEST,
          100,
          COMPLETION_P50,
          50,
          COMPLETION_P99,
          99,
          COMPLETION_MAX,
          100,
          PING_PONG_P50,
          100,
          PING_PONG_P99,
          100,
          PING_PONG_MAX,
          100);

  private TrafficMeasures() {}

  static Optional<String> fault(Measure<FlowFigures> measure, FlowFigures figures, Values values) {
    return measure.fault(figures, values).or(() -> shortfall(measure, figures, values));
  }

  /** A flow that has not completed is not quick enough for any bound, however soon it failed. */
  private static Optional<String> shortfall(
      Measure<FlowFigures> measure, FlowFigures figures, Values values) {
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

  private static Measure<FlowFigures> rate(String name, String help, ToLongFunction<Summary> part) {
    return Measure.<FlowFigures>rate(name, help, figures -> part.applyAsLong(figures.flowKbps()))
        .once(figures -> figures.completed() + figures.failed() > 0);
  }

  private static Measure<FlowFigures> completion(
      String name, String help, ToLongFunction<Summary> part) {
    return Measure.<FlowFigures>time(
            name, help, figures -> part.applyAsLong(figures.completionNs()))
        .once(figures -> figures.completionNs().max() > 0);
  }

  private static Measure<FlowFigures> latency(
      String name, String help, ToLongFunction<Summary> part) {
    return Measure.<FlowFigures>time(name, help, figures -> part.applyAsLong(figures.latencyNs()))
        .once(figures -> figures.packets() > 0);
  }

  private static Measure<FlowFigures> pingPong(
      String name, String help, ToLongFunction<Summary> part) {
    return Measure.<FlowFigures>time(name, help, figures -> part.applyAsLong(figures.pingPongNs()))
        .once(figures -> figures.pingPongNs().max() > 0);
  }
}
