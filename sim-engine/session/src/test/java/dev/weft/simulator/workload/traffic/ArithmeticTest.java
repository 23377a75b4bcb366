package dev.weft.simulator.workload.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.session.scenario.script.Rig;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The data plane against what can be worked out by hand. */
class ArithmeticTest {
  private static final int HEADERS = 26;
  private static final double PAYLOAD_SHARE = 4096.0 / (4096 + HEADERS);
  private static final int HOP_NS = 125;

  /** a - s1 - s2 - s3 - b, with the given rate in the middle. */
  private static String chain(String rate, String middle) {
    return """
        defaults: {rate: %s}
        switches: {"s[1-3]": {ports: 2}}
        hosts: {a: {}, b: {}}
        links:
          - a -- s1:1
          - s1:2 -- s2:1
          - {ends: "s2:2 -- s3:1", rate: %s}
          - s3:2 -- b
        """
        .formatted(rate, middle);
  }

  private static final String TWO_LEAVES =
      """
      defaults: {rate: 4xEDR}
      switches: {"leaf[1-2]": {ports: 8}}
      hosts: {sink: {}, "near[1-3]": {}, "far[1-4]": {}, "idle[1-2]": {}}
      links:
        - sink -- leaf1:1
        - near[1-3] -- leaf1:[2-4]
        - far[1-4] -- leaf2:[1-4]
        - idle[1-2] -- leaf[1-2]:7
        - leaf1:8 -- leaf2:8
      """;

  static TrafficReport play(String fabric, String... steps) {
    return playAsWritten(fabric + "model: ideal\n", steps);
  }

  static TrafficReport playAsWritten(String fabric, String... steps) {
    Rig rig = Rig.play(fabric + "scenario:\n- " + String.join("\n- ", steps));
    assertThat(rig.ending().failures()).isEmpty();
    return rig.ending().traffic().orElseThrow();
  }

  static Stream<Rate> rates() {
    return Stream.of(Width.values())
        .flatMap(width -> Stream.of(Speed.values()).map(speed -> new Rate(width, speed)));
  }

  @ParameterizedTest
  @MethodSource("rates")
  void oneLargeFlowFillsItsLinkLessTheHeaders(Rate rate) {
    FlowFigures flow =
        play(chain(rate.toString(), rate.toString()), "traffic: {from: a, to: b, size: 40MB}")
            .total();

    assertThat(flow.gbps()).isCloseTo(rate.dataGbps() * PAYLOAD_SHARE, withinPercentage(1));
    assertThat(flow.gbps()).isLessThan(rate.dataGbps() * PAYLOAD_SHARE * 1.0001);
  }

  @ParameterizedTest
  @CsvSource({"write, 256", "read, 4096", "send, 1024"})
  void soItDoesWithAnyOperationAndMtu(String operation, int mtu) {
    FlowFigures flow =
        play(
                chain("4xEDR", "4xEDR"),
                "traffic: {from: a, to: b, size: 8MiB, operation: %s, mtu: %d}"
                    .formatted(operation, mtu))
            .total();

    assertThat(flow.gbps()).isCloseTo(100.0 * mtu / (mtu + HEADERS), withinPercentage(0.5));
    assertThat(flow.packets()).isEqualTo((8 << 20) / mtu);
  }

  @Test
  void aNarrowLinkOnTheWayGivesAQuarter() {
    TrafficReport report = play(chain("4xEDR", "1xEDR"), "traffic: {from: a, to: b, size: 8MB}");

    assertThat(report.total().gbps()).isCloseTo(25 * PAYLOAD_SHARE, withinPercentage(0.5));
    assertThat(report.links().busiest().get(0).from()).isEqualTo("s2:2");
    assertThat(report.links().mostStalled())
        .extracting(LinkUsage.Direction::from)
        .containsExactlyInAnyOrder("a/mlx5_0:1", "s1:2");
    assertThat(report.links().mostStalled().get(0).stalledShare()).isCloseTo(0.75, within(0.01));
  }

  @Test
  void aSmallMtuOnTheWayIsRespected() {
    String fabric = chain("4xEDR", "4xEDR, mtu: 1024");

    assertThat(play(fabric, "traffic: {from: a, to: b, size: 1MiB}").total().packets())
        .isEqualTo(1024);
  }

  /** Switches cut through, so the packet's length is paid once, at the slowest link. */
  @ParameterizedTest
  @CsvSource({"4xEDR, 100, 64", "4xEDR, 100, 4096", "1xEDR, 25, 4096"})
  void idleLatencyIsTheSumOfTheHops(String middle, double slowestGbps, int bytes) {
    FlowFigures flow =
        play(
                chain("4xEDR", middle),
                "traffic: {from: a, to: b, operation: send, size: " + bytes + "}")
            .total();

    double there = 4 * HOP_NS + (bytes + HEADERS) * 8 / slowestGbps;
    double back = 4 * HOP_NS + (HEADERS + 4) * 8 / slowestGbps;
    assertThat(flow.latencyNs().max()).isEqualTo(Math.round(there));
    assertThat(flow.completionNs().max()).isEqualTo(Math.round(there + back));
  }

  @Test
  void sendersOnOneSwitchShareEqually() {
    FlowFigures incast =
        play(TWO_LEAVES, "traffic: {pattern: incast, from: \"near[1-3]\", to: sink, size: 8MB}")
            .total();

    assertThat(List.of(incast.flowKbps().min() / 1000, incast.flowKbps().max() / 1000))
        .allSatisfy(
            mbps ->
                assertThat((double) mbps)
                    .isCloseTo(1e5 * PAYLOAD_SHARE / 3, withinPercentage(0.5)));
  }

  /** The link from the far leaf is one input of four, and its four senders share that turn. */
  @Test
  void sharesAcrossSwitchesFollowTheInputPorts() {
    TrafficReport report =
        play(
            TWO_LEAVES,
            "traffic: {name: near, from: \"near[1-3]\", to: sink, size: 32MB}",
            "traffic: {name: far, from: \"far[1-4]\", to: sink, size: 8MB}");

    for (StepReport step : report.steps()) {
      FlowFigures job = step.figures();
      double share = job.name().equals("near") ? 1.0 / 4 : 1.0 / 16;
      assertThat(List.of(job.flowKbps().min() / 1000, job.flowKbps().max() / 1000))
          .allSatisfy(
              mbps ->
                  assertThat((double) mbps)
                      .isCloseTo(1e5 * PAYLOAD_SHARE * share, withinPercentage(1)));
    }
    assertThat(report.steps()).hasSize(2);
  }

  @Test
  void xmitWaitRisesOnlyOnTheWayToTheReceiver() {
    play(
        TWO_LEAVES,
        "traffic: {pattern: incast, from: \"near[1-3],far[1-4]\", to: sink}",
        "{at: 1s, expect: {counter: PortXmitWait, port: \"near[1-3],far[1-4]\", value: \"> 100000\"}}",
        "expect: {counter: PortXmitWait, port: \"leaf2:8\", value: \"> 100000\"}",
        "expect: {counter: PortXmitWait, port: \"leaf1,sink,idle[1-2]\", value: 0}",
        "expect: {counter: PortXmitWait, port: \"leaf2:[1-4,7]\", value: 0}");
  }

  @Test
  void countersCountWordsWithTheHeaders() {
    long words = 256 * ((4096 + HEADERS) / 4) + 16 / 4;
    play(
        chain("4xEDR", "4xEDR"),
        "set_counter: {port: \"s2:2\", counter: PortXmitData, value: 0}",
        "set_counter: {port: \"s2:2\", counter: PortRcvPkts, value: 0}",
        "traffic: {from: a, to: b, size: 1MiB}",
        "{at: 1s, expect: {counter: PortXmitData, port: \"s2:2\", value: " + words + "}}",
        "expect: {counter: PortRcvPkts, port: \"s2:2\", value: " + 256 / 16 + "}");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 7, 16, 64, 127})
  void aShiftOnAFullFatTreeRunsAtLineRate(int distance) {
    FlowFigures shift =
        play(
                "defaults: {rate: 4xEDR}\ngenerate: {fat_tree: {radix: 8, levels: 3}}\n",
                "traffic: {pattern: shift, size: 3MB, distance: " + distance + "}")
            .total();

    assertThat(shift.completed()).isEqualTo(128);
    assertThat((double) shift.flowKbps().min()).isCloseTo(1e8 * PAYLOAD_SHARE, withinPercentage(1));
  }

  @Test
  void aRingAllreduceTakesTwiceItsVectorLessOnePiece() {
    FlowFigures ring =
        play(TWO_LEAVES, "traffic: {pattern: allreduce, hosts: \"far[1-4]\", size: 40MB}").total();

    assertThat(ring.completed()).isEqualTo(4 * 6);
    assertThat((double) ring.durationNs())
        .isCloseTo(6 * 10e6 * 8 / (100 * PAYLOAD_SHARE), withinPercentage(0.5));
  }

  @Test
  void allToAllSendsOnceBetweenEveryPair() {
    FlowFigures exchange =
        play(
                TWO_LEAVES,
                "traffic: {pattern: all-to-all, hosts: \"far[1-4]\", size: 8MB}",
                "{at: 1s, expect: {counter: PortUnicastRcvPkts, port: \"far[1-4]\", value: \"> 5859\"}}")
            .total();

    assertThat(exchange.bytes()).isEqualTo(12 * 8_000_000L);
    assertThat(exchange.gbps()).isCloseTo(4 * 100 * PAYLOAD_SHARE, withinPercentage(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 60})
  void aUniformLoadOffersItsShare(int percent) {
    FlowFigures load =
        play(
                TWO_LEAVES,
                "traffic: {pattern: uniform, hosts: \"far[1-4]\", size: 40MB, load: "
                    + percent
                    + "%}")
            .total();

    assertThat(load.bytes()).isEqualTo(4 * 40_000_000L);
    assertThat(load.gbps())
        .isCloseTo(4 * percent * 4096.0 / (4096 + HEADERS + 8), withinPercentage(4));
    assertThat(load.latencyNs().p99()).isGreaterThan(load.latencyNs().min());
  }
}
