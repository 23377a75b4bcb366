package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.scenario.script.Rig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A real device may take 2.1 s to answer. */
class LateAnswersTest {
  private static final String PAIR =
      """
      switches:
        s[1-2]: {ports: 4}
      hosts:
        h[1-2]: {}
      links:
        - h[1-2] -- s[1-2]:1
        - s1:2 -- s2:2
      """;

  @ParameterizedTest
  @CsvSource({
    "NodeInfo, 250ms",
    "NodeInfo, 2s",
    "SwitchInfo, 2100ms",
    "PortInfo, 2s",
    "LinearForwardingTable, 2s"
  })
  void aSlowSwitchComesUpInTheFirstSweep(String attribute, String delay) {
    Rig rig =
        Rig.passing(
            PAIR
                + """
            scenario:
              - {at: boot, mad_delay: {port: "s2:2", attribute: %s, share: 100%%, by: %s}}
              - {at: 0s, expect: {reachable: true}}
              - expect: {logged: warning, count: 0}
            """
                    .formatted(attribute, delay));

    assertThat(rig.timeline())
        .anyMatch(line -> line.endsWith("subnet up"))
        .noneMatch(line -> line.contains("in part"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"250ms", "2s"})
  void aSlowMasterIsStillHeard(String delay) {
    Rig.passing(
        PAIR
            + """
            sm: [{host: h1, priority: 5}, {host: h2}]
            scenario:
              - {at: 1s, mad_delay: {port: h1, attribute: SMInfo, share: 100%%, by: %s}}
              - {at: 2min, expect: {logged: "SMInfo) was not answered", count: 0}}
              - expect: {attribute: SMInfo, port: h2, from: h2, fields: {SmState: 2}}
            """
                .formatted(delay));
  }
}
