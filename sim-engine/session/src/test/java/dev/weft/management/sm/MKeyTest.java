package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MKeyTest {
  private static final String PAIR =
      """
      switches:
        s1: {ports: 4}
        s2: {ports: 4, enhanced_port0: false}
      hosts:
        h[1-2]: {}
      links:
        - h[1-2] -- s[1-2]:1
        - s1:2 -- s2:2
      """;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aManagerProtectsEveryPortAndStillRepairsTheSubnet(int level) {
    Rig rig =
        Rig.passing(
            PAIR
                + """
                sm: {m_key: 0xfeedface, m_key_protection: %d, m_key_lease: 60s}
                scenario:
                  - expect: {attribute: PortInfo, port: s2, m_key: 0xfeedface, fields: {Mkey: 0xfeedface, ProtectBits: %d, MkeyLeasePeriod: 60}}
                  - {at: 1s, reboot: s2}
                  - {at: 30s, expect: {reachable: true}}
                  - expect: {attribute: PortInfo, port: s1, m_key: 0xfeedface, fields: {MkeyViolations: 0}}
                  - expect: {attribute: PortInfo, port: s2, m_key: 0xfeedface, fields: {ProtectBits: %d}}
                  - expect: {logged: warning, count: 0}
                """
                    .formatted(level, level, level));

    assertThat(String.join("\n", rig.timeline()) + rig.ending())
        .doesNotContainIgnoringCase("feedface")
        .doesNotContain(Long.toString(0xfeedfaceL));
  }

  @Test
  void aViolationIsCountedAndTrappedAndTheRepressEndsTheLease() {
    Rig.passing(
        PAIR
            + """
            sm: {m_key: 0x55, m_key_protection: 2, m_key_lease: 5s}
            scenario:
              - {at: 20.5s, expect: {attribute: NodeInfo, port: h2, m_key: 0x56, answered: false}}
              - {at: 40s, expect: {logged: "trap 256 from h2", count: 1}}
              - expect: {attribute: PortInfo, port: h2, m_key: 0x55, fields: {MkeyViolations: 4, ProtectBits: 2}}
            """);
  }

  @Test
  void withoutAManagerTheLeaseRunsOutAndTheKeyCanBeRead() {
    Rig.passing(
        PAIR
            + """
            sm: {m_key: 0x55, m_key_protection: 3, m_key_lease: 5s}
            scenario:
              - {at: 1s, stop_sm: h1}
              - expect: {attribute: NodeInfo, port: h2, answered: false}
              - {at: 5s, expect: {attribute: NodeInfo, port: h2, answered: false}}
              - {at: 6.1s, expect: {attribute: PortInfo, port: h2, fields: {Mkey: 0x55, ProtectBits: 0}}}
            """);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void portsWithAPreviousKeyAreGivenTheNewOne(int level) {
    Rig.passing(
        PAIR
            + """
            sm: {m_key: 0x55, m_key_protection: 1, previous_m_keys: [0x11, 0x22]}
            scenario:
              - {at: boot, set_m_key: {port: "s1,h2,h1", m_key: 0x22, protection: %d}}
              - {at: 0s, expect: {reachable: true}}
              - expect: {attribute: PortInfo, port: s1, m_key: 0x55, fields: {Mkey: 0x55}}
              - expect: {logged: warning, count: 0}
            """
                .formatted(level));
  }

  @Test
  void aSwitchThatCannotBeWrittenIsNotRoutedThrough() {
    Rig.passing(
        PAIR
            + """
            scenario:
              - {at: boot, set_m_key: {port: s2, m_key: 0x22, protection: 1}}
              - {at: 10min, expect: {logged: "s2*cannot be controlled", count: 1}}
              - expect: {record: NodeRecord, count: 2}
              - expect: {logged: sweep started, since: 1min, count: 0}
            """);
  }

  @Test
  void aMistypedKeyIsNotRepeated() {
    assertThatThrownBy(() -> PlacedSm.in(Lab.file(PAIR + "sm: {m_key: 0xfeedfacg}")))
        .hasMessageContaining("hexadecimal")
        .hasMessageNotContaining("feedfac");
  }
}
