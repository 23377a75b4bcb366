package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.input.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** 1 MB is 8 million bits, so a rate of 1e-6 flips about 8 of them, and resending adds more. */
class BitErrorStepTest {
  private static final String PAIR =
      """
      switches: {hub: {ports: 8}}
      hosts: {"h[1-3]": {}}
      links: ["h[1-3] -- hub"]
      """;

  @Test
  void bothDirectionsSufferEvenAfterAReplugUntilTheStepEnds() {
    Rig.passing(
        PAIR
            + """
        scenario:
          - {bit_errors: {port: h2, rate: 1e-6}, for: 60s}
          - {link_down: h2, for: 1ms}
          - {after: settled, traffic: {name: noisy, from: "h[2-3]", to: [h3, h2]}}
          - {after: noisy, expect: {traffic: noisy, completed: true, retransmissions: "> 0"}}
          - expect: {counter: PortRcvErrors, port: [h2, "hub:2"], value: "> 2"}
          - expect: {counter: PortRcvErrors, port: h3, value: 0}
          - {at: 61s, traffic: {name: clean, from: h2, to: h3, size: 4MB}}
          - {after: clean, expect: {traffic: clean, retransmissions: 0}}
        """);
  }

  @Test
  void itsEndRestoresTheModelsRate() {
    Rig.passing(
        PAIR
            + """
        model: {links: {h2: {bit_error_rate: 1e-6}}}
        scenario:
          - {bit_errors: {port: "hub:2", rate: 0}, for: 1s}
          - traffic: {name: clean, from: h2, to: h3}
          - {at: 2s, traffic: {name: noisy, from: h2, to: h3}}
          - {after: noisy, expect: {traffic: noisy, retransmissions: "> 0"}}
          - expect: {traffic: clean, retransmissions: 0}
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"port: h2, rate: 2", "port: h2", "port: 'hub:8', rate: 1e-9"})
  void badInputIsRefused(String keys) {
    assertThatThrownBy(() -> Rig.play(PAIR + "scenario: [{bit_errors: {" + keys + "}}]"))
        .isInstanceOf(InputException.class);
  }
}
