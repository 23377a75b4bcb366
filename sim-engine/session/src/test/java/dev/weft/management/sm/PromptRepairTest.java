package dev.weft.management.sm;

import dev.weft.session.scenario.script.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A repair must come within the half second for which a reliable connection retries. */
class PromptRepairTest {
  private static final String RING =
      """
      switches:
        s[1-3]: {ports: 4}
      hosts:
        h[1-4]: {}
      links:
        - h[1-3] -- s[1-3]:1
        - h4 -- s3:4
        - s[1-3]:2 -- s[2,3,1]:3
      scenario:
      """;

  @Test
  void itDoesNotWaitForAMulticastDownloadOverTheLostLink() {
    Rig.passing(
        RING
            + """
        - {at: 1s, join_broadcast: "h[1-3]"}
        - {at: 1.002s, link_down: "s1:2"}
        - {within: 50ms, expect: {reachable: true}}
        - {at: 5s, expect: {logged: "multicast table is incomplete", count: 0}}
        """);
  }

  /** One of the times falls into the 2.7 s for which the periodic look waits for that node. */
  @ParameterizedTest
  @ValueSource(doubles = {60, 60.5, 61, 61.5, 65})
  void norForANodeThatIsKnownToBeSilent(double seconds) {
    Rig.passing(
        RING
            + """
        - {at: boot, silent_sma: h4}
        - {at: %ss, link_down: "s3:2"}
        - {within: 50ms, expect: {reachable: true, from: "h[1-3]", to: "h[1-3]"}}
        - {at: 66s, heal: h4}
        - {within: 10s, expect: {reachable: true}}
        - {at: 80s, expect: {logged: "the node beyond is silent", count: 1}}
        """
                .formatted(seconds));
  }

  @ParameterizedTest
  @CsvSource({"power_off: s1, 1", "link_down: h1, 1", "power_off: s1, 42", "link_down: h1, 42"})
  void theReturnOfTheManagersOwnLinkIsNoticedAndGroupsAreKept(String fault, int seconds) {
    Rig.passing(
        RING
            + """
        - {at: 1s, join_broadcast: h3}
        - {at: 11s, %s, for: %ds}
        - {at: %d.1s, within: 300ms, expect: {invariants: all}}
        - {within: 3s, expect: {record: MCMemberRecord, where: {PortGID: h3}, count: 1}}
        """
                .formatted(fault, seconds, 11 + seconds));
  }
}
