package dev.weft.simulator.workload.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.session.scenario.StepFailure;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.scenario.script.ScenarioOutcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Traffic that fails must not pass for traffic that works. */
class FailureTest {
  private static final long RETRIES_NS = 8 * (4096L << 14);
  private static final String STAR =
      """
      defaults: {rate: 4xEDR}
      switches: {hub: {ports: 8}}
      hosts: {"h[1-5]": {}}
      links: ["h[1-5] -- hub"]
      """;
  private static final String LOOP =
      """
      switches: {"s[1-5]": {ports: 6}}
      hosts: {"a[1-5]": {}, "b[1-5]": {}, "idle[1-2]": {}}
      links: ["a[1-5] -- s[1-5]:1", "b[1-5] -- s[1-5]:4", "s[1-4]:2 -- s[2-5]:3", "s5:2 -- s1:3", "idle[1-2] -- s1"]
      sm: {routing: minhop}
      """;

  private static ScenarioOutcome play(String fabric, String steps) {
    return Rig.play(fabric + "scenario: [" + steps + "]").ending();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {link_down: h3}, {traffic: {from: h2, to: h3}} | 1 of 1 flow failed: h2/mlx5_0:1 to h3/mlx5_0:1: no acknowledgement
      {link_down: h3}, {traffic: allreduce} | flows never started
      {set_route: {switch: hub, to: 'h[2-3]', port: 255}}, {traffic: {pattern: uniform, hosts: 'h[2-3]'}} | 2 MB of the 2 MB sent did not arrive
      """)
  void aStepThatFailsSaysWhyOnce(String steps, String cause) {
    assertThat(play(STAR, steps).failedSteps())
        .singleElement()
        .extracting(StepFailure::cause)
        .asString()
        .contains(cause);
  }

  @Test
  void aDeadlockFailsEachStepThatIsInItAndNoOther() {
    String shift = "pattern: shift, hosts: 'a[1-5],b[1-5]', distance: 2, size: 4MB";
    ScenarioOutcome ending =
        play(
            LOOP,
            "{traffic: {name: first, %s}}, {traffic: {from: idle1, to: idle2, size: 20MB}}, {at: 30s, traffic: {name: second, %1$s}}"
                .formatted(shift));

    assertThat(ending.failedSteps())
        .extracting(StepFailure::name)
        .containsExactly("first", "second");
    assertThat(ending.failedSteps())
        .allMatch(step -> step.cause().contains("credit deadlock, s1:2 VL0 -> s2:2 VL0"));
  }

  @Test
  void aDeadlockFailsAStepWhoseFlowsAllOutliveIt() {
    ScenarioOutcome ending =
        play(
            LOOP + "qos: {head_of_queue_lifetime: 6}\n",
            "{traffic: {pattern: shift, hosts: 'a[1-5],b[1-5]', distance: 2, size: 60kB}}");

    assertThat(ending.traffic().orElseThrow().total().completed()).isEqualTo(10);
    assertThat(ending.failedSteps())
        .singleElement()
        .extracting(StepFailure::cause)
        .asString()
        .contains("deadlock");
  }

  @Test
  void lostDatagramsFailTheirSendersAlone() {
    TrafficReport report =
        play(
                STAR,
                "{set_route: {switch: hub, to: h3, port: 255}}, {traffic: {pattern: uniform, hosts: 'h[2-3]'}}")
            .traffic()
            .orElseThrow();

    assertThat(report.failures()).containsExactly("h2/mlx5_0:1 lost 1 MB of its datagrams");
    assertThat(report.total().completed()).isOne();
    assertThat(report.total().lostBytes()).isEqualTo(1_000_000);
    assertThat(report.links().busiest().get(0).busyShare()).isCloseTo(0.5, within(0.1));
  }

  @Test
  void ratesAndTimesCountTheFailure() {
    TrafficReport report =
        play(STAR, "{traffic: {pattern: allreduce, size: 10MB}}, {at: 200us, link_down: h3}")
            .traffic()
            .orElseThrow();

    assertThat(List.of(report.total(), report.steps().get(0).figures()))
        .allSatisfy(
            job -> {
              assertThat(job.durationNs()).isCloseTo(RETRIES_NS, within(2_000_000L));
              assertThat(job.gbps()).isBetween(0.1, 1.0);
              assertThat(job.completionNs().max()).isCloseTo(RETRIES_NS, within(2_000_000L));
              assertThat(job.longestGapNs()).isCloseTo(RETRIES_NS, within(1_000L));
              assertThat(job.flowKbps().min()).isLessThan(100_000);
              assertThat(job.notStarted())
                  .isEqualTo(40 - job.completed() - job.failed())
                  .isPositive();
            });
  }

  /** Of two flows, one completes after 81 us and the other hangs from 40 us until it fails. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      false | at: 40us, within: 1s  | flows_failed: 0
      false | at: 40us, within: 1s  | retransmissions: 0
      false | at: 40us, within: 1s  | longest_gap: "< 1ms"
      false | at: 40us, within: 1s  | completion_max: "< 1s"
      false | at: 40us, within: 1s  | flows_completed: 0
      false | at: 1ms   | slowest_flow: "> 1Gb/s"
      false | at: 1ms   | completion_p99: "< 1s"
      false | at: 10ms  | throughput: "> 10Gb/s"
      false | at: 100ms | retransmissions: 0
      false | at: 100ms | longest_gap: "< 1ms"
      false | at: 1s    | slowest_flow: "> 1Mb/s"
      false | at: 1s    | busiest: h1
      true  | at: 1ms   | flows_failed: 0
      true  | at: 1ms   | completion_p50: "< 100us"
      true  | at: 40us, within: 1ms | flows_failed: 0
      true  | at: 40us, within: 1s  | flows_completed: 1
      true  | at: 40us, within: 1s  | deadlock: false
      true  | at: 1s    | completion_max: "> 500ms"
      true  | at: 1s    | slowest_flow: "< 1Gb/s"
      """)
  void aFlowThatHangsCounts(boolean passes, String when, String demand) {
    String steps =
        "{traffic: {from: 'h2,h4', to: 'h3,h5'}}, {at: 40us, link_down: h5}, {%s, expect: {traffic: flow, %s}}";

    assertThat(play(STAR, steps.formatted(when, demand)).verdicts())
        .extracting(Verdict::passed)
        .containsExactly(passes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0s | flows_failed: 0
      0s | flows_completed: 0
      0s | packets_delivered: 0
      0s | completed: false
      0s | throughput: "< 1Gb/s"
      1ms | flows_failed: 0
      1s | deadlock: false
      1s | retransmissions: 0
      1s | longest_gap: "< 1ms"
      1s | latency_max: "< 1ms"
      1s | completion_p50: "< 1ms"
      1s | busiest: h2
      1s | most_stalled: h2
      """)
  void nothingIsTrueOfTrafficThatHasNotMoved(String at, String demand) {
    String fault = at.equals("1s") ? "{at: boot, power_off: h3}" : "{link_down: h3}";
    String steps =
        "%s, {at: 0s, traffic: {from: h2, to: h3}}, {at: %s, expect: {traffic: all, %s}}";

    assertThat(play(STAR, steps.formatted(fault, at, demand)).failures()).hasSize(1);
  }

  @Test
  void aSpanMayBeginWithTheTraffic() {
    Rig.passing(
        STAR
            + "scenario: [{traffic: shift}, {throughout: 1ms, expect: {traffic: shift, flows_failed: 0}}]");
  }

  @Test
  void aNameMeansTheStepThatStartedLast() {
    Rig.passing(
        STAR
            + """
            scenario:
              - traffic: {from: h1, to: h2, size: 10MB}
              - traffic: {from: h3, to: h4, size: 4096}
              - {at: 10us, expect: {traffic: flow, completed: true}}
              - {at: 1s, expect: {traffic: flow, packets_delivered: 1}}
            """);
  }
}
