package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.SimulatedSession;
import dev.weft.session.result.TimelineEntry;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Scripts match on the kinds in the JSON timeline, so they must not change with a class's name. */
class EventKindsTest {
  @Test
  void stepsWorkloadsAndVerdictsHaveTheirKinds() {
    String yaml =
        """
        version: 1
        switches: {s1: {ports: 4}}
        hosts: {"a,b": {}}
        links: ["a,b -- s1:[1-2]"]
        srp: {targets: [{port: b, luns: [1GiB]}]}
        scenario:
          - {at: 0s, traffic: shift}
          - {at: 1s, srp_connect: a}
          - {at: 2s, io: {from: a, count: 1}}
          - {at: 3s, target_down: b, for: 1s}
          - {at: 20s, expect: {logged: reconnected}}
          - {at: 21s, expect: {logged: reconnected, count: 2}}
        """;
    try (SimulatedSession session = Rig.boot(Rig.spec(yaml))) {
      session.play();

      assertThat(session.timeline(Optional.empty()))
          .extracting(TimelineEntry::kind)
          .containsSubsequence(
              "traffic",
              "traffic_ended",
              "srp_connect",
              "srp_logins_ended",
              "io",
              "io_ended",
              "target_down",
              "srp_path_lost",
              "target_up",
              "srp_path_reconnected",
              "expectation_met",
              "expectation_failed");
    }
  }
}
