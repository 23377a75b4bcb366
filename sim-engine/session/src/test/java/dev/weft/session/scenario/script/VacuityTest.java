package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.events.Journal;
import dev.weft.session.scenario.Verdict;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An expectation that has checked nothing, or only what it happens to remember, is not met. */
class VacuityTest {
  private static final String FABRIC =
      """
      switches: {"s[1-2]": {ports: 4}}
      hosts: {"h[1-4]": {}}
      links: ["h[1-4] -- s[1-2]:[1-2]", "s1:4 -- s2:4"]
      scenario:
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stop_sm: h1          | invariants: all                          | no subnet manager is running
          link_down: h1        | invariants: links_active                 | has no subnet manager
          power_off: "s[1-2]"  | invariants: all                          | no link is up
          remove_cable: h3     | reachable: true                          | does not reach h3
          remove_cable: h3     | reachable: true, from: h1, to: "h[2-3]"  | does not reach h3
          remove_cable: h3     | port: "h[2-3]", state: active            | h3/mlx5_0:1 is Down
          power_off: s2        | counter: SymbolErrorCounter, port: "s2:1", value: 0 | has no power
          heal: all            | logged: lost, count: 0, since: 1min      | has not come yet
          remove_cable: "s1:4" | master: [h1, "h[1-2]"]                   | the master is h1
          heal: all            | record: ServiceRecord, count: "< 3", fields: {ServiceID: 1} | it has none
          """)
  void itFails(String step, String expectation, String why) {
    Rig rig =
        Rig.play(FABRIC + "- {at: 1s, " + step + "}\n- {at: 9s, expect: {" + expectation + "}}\n");

    assertThat(rig.ending().failures())
        .singleElement()
        .extracting(Verdict::actual)
        .asString()
        .contains(why);
  }

  @Test
  void aMasterThatIsNamedTwiceDoesNotStandForAnother() {
    Rig rig =
        Rig.play(
            FABRIC
                + """
                - {at: boot, remove_cable: "s1:4"}
                - start_sm: h3
                - {at: 1s, expect: {master: [h1, h1]}}
                """);

    assertThat(rig.ending().failures()).hasSize(1);
  }

  @Test
  void aWaitForNoLineLastsItsTime() {
    String steps =
        "- {within: 5s, expect: {logged: link down, count: 0}}\n- {at: %s, link_down: h2}";

    assertThat(Rig.play(FABRIC + steps.formatted("4s")).ending().failures()).hasSize(1);
    Rig.passing(FABRIC + steps.formatted("6s"));
  }

  @Test
  void noLineIsForgottenBeforeItsExpectation() {
    Rig rig =
        Rig.play(
            FABRIC
                + """
                - {at: 2s, expect: {logged: became master, count: 1}}
                - {expect: {logged: became master, count: 0}}
                - {expect: {logged: filler, count: 100001}}
                """,
            testbed ->
                testbed.after(
                    1_000_000_000,
                    () -> {
                      for (int line = 0; line <= Journal.LINES_KEPT; line++) {
                        testbed.emit("test", names -> "filler");
                      }
                    }));

    assertThat(rig.ending().verdicts())
        .extracting(Verdict::passed)
        .containsExactly(true, false, true);
  }

  @Test
  void aReleasedReplayKeepsItsMeaning() {
    String ending =
        Stream.of(
                "one_master",
                "unique_lids",
                "links_active",
                "all_reachable",
                "no_credit_loop",
                "endpoints_agree",
                "writes_intact")
            .map(invariant -> "- {at: 150s, expect: {invariants: " + invariant + "}}\n")
            .collect(Collectors.joining("", "- {at: 2s, heal: all}\n", ""));
    String faults =
        """
        - {at: 1s, remove_cable: "s1:4"}
        - {at: 1s, traffic: {from: h1, to: h4}}
        """;

    Rig replay = Rig.passing(FABRIC + faults + ending);
    Rig other = Rig.play(FABRIC + faults + ending + "- heal: all\n");

    assertThat(replay.ending().verdicts()).hasSize(7);
    assertThat(replay.ending().failedSteps()).isEmpty();
    assertThat(other.ending().failures()).hasSize(7);
    assertThat(other.ending().failedSteps()).hasSize(1);
  }
}
