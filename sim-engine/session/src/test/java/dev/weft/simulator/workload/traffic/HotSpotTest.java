package dev.weft.simulator.workload.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is blamed for a congested link, and who is said to suffer. */
class HotSpotTest {
  /** The hogs a2, a3, b3 and b4 fill the link to b2. The trunk has room for a1's flow to b1 too. */
  private static final String DUMBBELL =
      """
      defaults: {rate: 4xQDR}
      switches: {"s[1-2]": {ports: 36, rate: 4xEDR}}
      hosts: {"a[1-30]": {}, "b[1-6]": {}}
      links: ["a[1-30] -- s1", "b[1-6] -- s2", {ends: s1 -- s2, rate: 4xEDR}]
      """;

  private static final String TREE =
      """
      defaults: {rate: 4xEDR}
      sm: {adaptive_routing: true}
      switches: {"leaf[1-2]": {ports: 12}, "spine[1-2]": {ports: 2}}
      hosts: {"a[1-6]": {}, "b[1-6]": {}}
      links: ["a[1-6] -- leaf1", "b[1-6] -- leaf2", "leaf[1-2] -- spine1", "leaf[1-2] -- spine2"]
      """;

  private static final String HOGS =
      "traffic: {name: hogs, from: 'a[2-3],b[3-4]', to: b2, size: 2MB}";

  private static List<String> senders(List<CongestedLink.Party> flows) {
    return flows.stream().map(flow -> flow.from().split("/")[0]).toList();
  }

  private static CongestedLink onlyRoot(TrafficReport report) {
    assertThat(report.congestion()).hasSize(1);
    return report.congestion().get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size: 1MB",
        "size: 1MB, operation: read, connect: true",
        "pattern: ping-pong, messages: 20"
      })
  void thoseThatCrossTheFullLinkCauseItAndThoseBehindItSuffer(String victim) {
    TrafficReport report =
        ArithmeticTest.playAsWritten(
            DUMBBELL,
            HOGS,
            "{at: 200us, traffic: {name: victim, from: a1, to: b1, " + victim + "}}",
            "traffic: {name: apart, from: b5, to: b6}");
    CongestedLink root = onlyRoot(report);
    assertThat(root.link()).isEqualTo(new CongestedLink.Direction("s2:2", "b2/mlx5_0:1"));
    assertThat(root.durationNs()).isCloseTo(2_000_000L, withinPercentage(15));
    assertThat(senders(root.causes())).containsExactlyInAnyOrder("a2", "a3", "b3", "b4");
    assertThat(root.victims())
        .containsExactly(
            new CongestedLink.Party(
                Optional.of("victim"),
                "a1/mlx5_0:1",
                Optional.of("b1/mlx5_0:1"),
                new CongestedLink.Direction("s1:31", "s2:7")));
  }

  @Test
  void aWideIncastHasNoVictimAndListsTen() {
    CongestedLink root =
        onlyRoot(
            ArithmeticTest.playAsWritten(
                DUMBBELL, "traffic: {from: 'a[1-30]', to: b1, size: 200kB}"));
    assertThat(root.causeCount()).isEqualTo(30);
    assertThat(root.causes()).hasSize(10);
    assertThat(root.victimCount()).isZero();
  }

  @Test
  void aTrunkThatIsTooNarrowIsItselfTheRoot() {
    CongestedLink root =
        onlyRoot(ArithmeticTest.playAsWritten(DUMBBELL, "traffic: {from: 'a[1-6]', to: 'b[1-6]'}"));
    assertThat(root.link().from()).isEqualTo("s1:31");
    assertThat(root.causeCount()).isEqualTo(6);
    assertThat(root.victimCount()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "from: 'a[1-3]', to: 'b[1-3]'",
        "from: a1, to: 'b[1-3]'",
        "pattern: uniform, load: 10%, size: 200kB",
        "pattern: shift, distance: 1"
      })
  void anUncongestedRunNamesNothing(String keys) {
    assertThat(ArithmeticTest.playAsWritten(DUMBBELL, "traffic: {" + keys + "}").congestion())
        .isEmpty();
  }

  @Test
  void oneFlowOverASlowLinkIsNoCongestion() {
    assertThat(
            ArithmeticTest.playAsWritten(
                    DUMBBELL.replace("s2, rate: 4xEDR", "s2, rate: 1xQDR"),
                    "traffic: {from: a1, to: b1}")
                .congestion())
        .isEmpty();
  }

  @Test
  void storageCanBeTheCause() {
    CongestedLink root =
        onlyRoot(
            ArithmeticTest.playAsWritten(
                DUMBBELL + "srp: {targets: {port: b2, luns: 1GiB}}\n",
                "srp_connect: 'a[2-3]'",
                "{after: settled, io: {from: 'a[2-3]', reads: 0%, size: 256kiB, count: 16}}",
                "traffic: {from: a1, to: b1, size: 2MB}"));
    assertThat(senders(root.causes())).containsExactlyInAnyOrder("a2", "a3");
    assertThat(root.causes()).allMatch(flow -> flow.step().isEmpty());
    assertThat(senders(root.victims())).containsExactly("a1");
  }

  @Test
  void anAdaptiveIncastSpreadsToItsVictim() {
    CongestedLink root =
        ArithmeticTest.playAsWritten(
                TREE,
                "traffic: {from: 'a[2-4],b3', to: b2, size: 2MB}",
                "traffic: {from: a1, to: b1}")
            .congestion()
            .get(0);
    assertThat(root.link().to()).isEqualTo("b2/mlx5_0:1");
    assertThat(senders(root.causes())).containsExactlyInAnyOrder("a2", "a3", "a4", "b3");
    assertThat(senders(root.victims())).containsExactly("a1");
  }

  @Test
  void adaptiveFlowsCauseTheCongestionOfEveryUplinkThatTheyShare() {
    assertThat(
            ArithmeticTest.playAsWritten(TREE, "traffic: {from: 'a[1-6]', to: 'b[1-6]', size: 2MB}")
                .congestion())
        .hasSize(2)
        .allMatch(
            root ->
                root.link().from().startsWith("leaf1")
                    && root.causeCount() == 6
                    && root.victimCount() == 0);
  }
}
