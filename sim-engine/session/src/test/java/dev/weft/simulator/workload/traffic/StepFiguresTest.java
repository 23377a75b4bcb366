package dev.weft.simulator.workload.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The times of collectives, and the links and limits of each step. */
class StepFiguresTest {
  private static final String STAR =
      """
      defaults: {rate: 4xEDR}
      switches: {hub: {ports: 20}}
      hosts: {admin: {}, "h[1-12]": {}}
      links: ["admin -- hub", "h[1-12] -- hub"]
      """;

  private static List<Long> durationsNs(TrafficReport report) {
    return report.steps().stream().map(step -> step.figures().durationNs()).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"100kB", "3MB"})
  void aRingIsNoSlowerWithOneSlowCableThanWithAll(String size) {
    String ring = "traffic: {pattern: allreduce, hosts: 'h[1-12]', size: " + size + "}";
    List<Long> tookNs =
        durationsNs(
            ArithmeticTest.play(
                STAR,
                ring,
                "{at: 1s, cable_rate: {port: h5, rate: 1xEDR}}",
                "{at: 4s, " + ring + "}",
                "{at: 5s, cable_rate: {port: 'h[1-12]', rate: 1xEDR}}",
                "{at: 8s, " + ring + "}"));

    assertThat(tookNs).hasSize(3).isSorted();
    assertThat(tookNs.get(1)).isGreaterThan(2 * tookNs.get(0));
  }

  /** Four hosts take 6 steps of a quarter of the size, or 3 of the whole. */
  @ParameterizedTest
  @CsvSource({"allreduce, 1.5", "all-to-all, 3"})
  void eachByteAddsItsTimeOnTheWire(String pattern, double timesSent) {
    String step = "{at: %ds, traffic: {pattern: %s, hosts: 'h[1-4]', size: %d}}";
    List<Long> tookNs =
        durationsNs(
            ArithmeticTest.play(
                STAR,
                IntStream.rangeClosed(1, 10)
                    .mapToObj(i -> step.formatted(i, pattern, 400 * i))
                    .toArray(String[]::new)));

    for (int i = 1; i < 10; i++) {
      assertThat((double) (tookNs.get(i) - tookNs.get(i - 1)))
          .isCloseTo(timesSent * 400 * 8 / 100, within(1.0));
    }
  }

  @Test
  void aPingTakesLongerByTheTimeOfItsBytes() {
    String ping = "{at: %ds, ping: {name: p%1$d, from: h1, to: h2, size: %d}}";
    ArithmeticTest.play(
        STAR + "ipoib: {hosts: 'h[1-2]', address: 10.1.0.1/24}\n",
        "traffic: {from: h3, to: h4, size: 1}",
        ping.formatted(5, 0),
        ping.formatted(6, 100),
        ping.formatted(7, 1100),
        "{at: 8s, expect: {ping: p6, rtt_max: '< 800ns'}}",
        "expect: {ping: p7, rtt_max: '> 920ns'}",
        "expect: {ping: p7, rtt_max: '< 960ns'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0s", "1s"})
  void aStepHasItsOwnLinksWhateverOthersDo(String otherStart) {
    TrafficReport report =
        ArithmeticTest.play(
            STAR,
            "traffic: {name: full, from: 'h[1-2]', to: h3, size: 8MB}",
            "{at: " + otherStart + ", traffic: {name: hung, from: h4, to: h5}}",
            "link_down: h5",
            "{at: 3s, expect: {traffic: full, busiest: 'hub:4', most_stalled: 'h[1-2]'}}",
            "expect: {traffic: hung, busiest: h4}",
            "expect: {traffic: all, busiest: 'hub:4'}");

    LinkUsage.Ranking full = report.steps().get(0).links();
    assertThat(full.busiest().get(0).busyShare()).isCloseTo(1, within(0.01));
    assertThat(full.mostStalled().get(0).stalledShare()).isCloseTo(0.5, within(0.01));
    assertThat(report.steps().get(1).links().busiest())
        .extracting(LinkUsage.Direction::from)
        .containsExactly("h4/mlx5_0:1");
    assertThat(report.links().busiest().get(0)).isEqualTo(full.busiest().get(0));
  }

  @Test
  void aLaterStepDoesNotInheritLinks() {
    String[] steps =
        IntStream.range(0, 130)
            .mapToObj(
                i -> "{at: %dms, traffic: {from: h%d, to: h12, size: 1}}".formatted(i, 1 + i % 11))
            .toArray(String[]::new);

    assertThat(ArithmeticTest.play(STAR, steps).steps())
        .hasSize(130)
        .allMatch(step -> step.links().busiest().size() == 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      from: a, to: c | 1024
      from: a, to: c, connect: true | 1024
      from: a, to: c, mtu: 1024 |
      from: a, to: b |
      pattern: uniform | 1024
      pattern: uniform, hosts: "a,b" |
      """)
  void aLoweredMtuIsReported(String keys, Integer lowered) {
    String fabric =
        """
        switches: {hub: {ports: 4}}
        hosts: {a: {}, b: {}, c: {}}
        links: ["a,b -- hub", {ends: c -- hub, mtu: 1024}]
        """;

    assertThat(ArithmeticTest.play(fabric, "traffic: {" + keys + "}").total().loweredMtu())
        .isEqualTo(lowered == null ? OptionalInt.empty() : OptionalInt.of(lowered));
  }
}
