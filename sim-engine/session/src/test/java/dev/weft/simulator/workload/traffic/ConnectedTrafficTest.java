package dev.weft.simulator.workload.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.ManagedLab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The traffic step with {@code connect: true}. */
class ConnectedTrafficTest {
  private static final String FABRIC = ManagedLab.TWO_LEAVES;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "all-to-all, operation: write",
        "all-to-all, operation: read",
        "all-to-all, operation: send",
        "allreduce"
      })
  void everyFlowCompletesThoughMadsAreLostAndDoubled(String pattern) {
    FlowFigures figures =
        play(
                FABRIC,
                """
        - {at: 0s, mad_loss: {share: 15%%}}
        - mad_duplication: {share: 30%%}
        - traffic: {pattern: %s, size: 50kB, connect: true}
        """
                    .formatted(pattern))
            .total();
    assertThat(figures.completed()).isEqualTo(figures.flows()).isGreaterThanOrEqualTo(20);
    assertThat(figures.bytes()).isEqualTo(pattern.equals("allreduce") ? 8 * 50_000 : 20 * 50_000);
    assertThat(figures.completionNs().max())
        .as("some flow waited for a repeat")
        .isGreaterThan(250_000_000);
  }

  @ParameterizedTest
  @CsvSource({"1024,4096,100", "4096,512,200", "4096,4096,25"})
  void packetsFitBothThePathAndTheStep(int ofLink, int ofStep, int packets) {
    String fabric =
        FABRIC.replace(
            "- c,d -- leaf2:[1-2]", "- {ends: 'c,d -- leaf2:[1-2]', mtu: " + ofLink + "}");
    assertThat(
            play(
                    fabric,
                    "- {at: 0s, traffic: {from: a, to: c, size: 102400, mtu: "
                        + ofStep
                        + ", connect: true}}")
                .total()
                .packets())
        .isEqualTo(packets);
  }

  @Test
  void theSaKeepsTenantsApart() {
    TrafficReport report =
        play(
            FABRIC
                + "partitions:\n  - {pkey: 0x10, full: a, limited: c}\n  - {pkey: 0x20, full: 'b,d'}\n",
            "- {at: 0s, traffic: {from: a, to: 'c,d', connect: true}}");
    assertThat(report.total().completed()).isOne();
    assertThat(report.failures())
        .singleElement()
        .asString()
        .matches("a\\S* to d\\S*: no path: the SA knows of none");
  }

  @Test
  void aFlowWaitsForTheStandbyToTakeOver() {
    FlowFigures figures =
        play(
                FABRIC.replace("{host: admin}", "{host: admin, priority: 9}\n  - {host: d}"),
                """
        - {at: 1s, stop_sm: admin}
        - traffic: {from: a, to: c, connect: true}
        """)
            .total();
    assertThat(figures.completed()).isOne();
    assertThat(figures.completionNs().max()).isGreaterThan(1_000_000_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0s   | power_off: a        | no path: no subnet manager has set the port up",
        "0s   | stop_sm: admin      | no path: no SA runs at the manager's LID",
        "0s   | mad_loss: {port: c} | the far end's connection manager did not answer",
        "1ms  | power_off: a        | the adapter lost power",
        "1ms  | power_off: c        | no acknowledgement came, and the retries are used up"
      })
  void aFailureIsToldInWords(String at, String fault, String words) {
    TrafficReport report =
        play(
            FABRIC,
            "- {at: 0s, traffic: {from: a, to: c, size: 100MB, connect: true}}\n- {at: %s, %s}"
                .formatted(at, fault));
    assertThat(report.failures()).singleElement().asString().endsWith(": " + words);
  }

  private static TrafficReport play(String fabric, String steps) {
    return Rig.play(fabric + "scenario:\n" + steps.indent(2)).ending().traffic().orElseThrow();
  }
}
