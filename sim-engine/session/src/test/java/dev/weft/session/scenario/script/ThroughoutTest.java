package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.scenario.Verdict;
import dev.weft.topology.input.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThroughoutTest {
  private static final String FABRIC =
      """
      switches: {"leaf[1-2]": {ports: 4}, "spine[1-2]": {ports: 2}}
      hosts: {"h[1-4]": {}}
      links: ["h[1-4] -- leaf[1-2]:[1-2]", "leaf1:[3-4] -- spine[1-2]:1", "leaf2:[3-4] -- spine[1-2]:2"]
      scenario:
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "reachable: true",
        "port: \"leaf1:3\", state: active",
        "logged: \"leaf1:3\", count: 0",
        "attribute: PortInfo, port: \"leaf1:3\", fields: {LinkState: 4}"
      })
  void aBriefFaultInALongSpanIsSeen(String expectation) {
    String watch = "- {at: 0s, throughout: 1h, expect: {" + expectation + "}}\n";

    Rig rig = Rig.play(FABRIC + watch + "- {at: 1234ms, link_down: \"leaf1:3\", for: 1ms}\n");

    assertThat(rig.ending().failures())
        .singleElement()
        .extracting(Verdict::actual)
        .asString()
        .startsWith("at 1.234000 s ");
    Rig.passing(FABRIC + watch);
  }

  @Test
  void aStateThatOnlyTheManagerMakesIsSeen() {
    Rig rig =
        Rig.play(
            FABRIC
                + """
                - {at: 0s, link_down: h4}
                - {at: 1s, throughout: 1h, expect: {attribute: PortInfo, port: "leaf2:2", fields: {LinkState: "!= 3"}}}
                - {at: 2s, mad_delay: {port: "leaf2:0", by: 1ms}}
                - link_up: h4
                """);

    assertThat(rig.ending().failures())
        .singleElement()
        .extracting(Verdict::actual)
        .asString()
        .endsWith("LinkState is 3");
  }

  @Test
  void aStepAtTheEndOfTheSpanIsOutsideIt() {
    String steps =
        "- {at: 1s, throughout: 1s, expect: {reachable: true}}\n- {at: %s, link_down: h2}\n";

    Rig.passing(FABRIC + steps.formatted("2s"));
    assertThat(Rig.play(FABRIC + steps.formatted("1999999us")).ending().failures()).hasSize(1);
  }

  @Test
  void withWithinTheSpanStartsOnceItHolds() {
    String steps =
        """
        - {at: 1s, link_down: "leaf1:3"}
        - {within: 1s, throughout: 5s, expect: {reachable: true}}
        - {at: %s, link_down: h2}
        """;

    Rig.passing(FABRIC + steps.formatted("7s"));
    assertThat(Rig.play(FABRIC + steps.formatted("6s")).ending().failures()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          for: 1s, expect: {reachable: true} | write 'throughout'
          throughout: 1s, link_down: h2      | only 'expect' takes 'throughout'
          may_fail: true, link_down: h2      | take 'may_fail'
          """)
  void aKeyThatWouldDoNothingIsRefused(String step, String why) {
    assertThatThrownBy(() -> Rig.play(FABRIC + "- {" + step + "}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(why);
  }
}
