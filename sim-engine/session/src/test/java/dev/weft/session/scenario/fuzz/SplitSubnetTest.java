package dev.weft.session.scenario.fuzz;

import dev.weft.session.scenario.script.Rig;
import org.junit.jupiter.api.Test;

/** The parts of a split subnet give out the same LIDs, so packets reach hosts they are not for. */
class SplitSubnetTest {
  private static final String PARTS =
      """
      switches: {"s[1-2]": {ports: 4}}
      hosts: {"a[1-3]": {}, "b[1-3]": {}}
      links: ["a[1-3] -- s1:[1-3]", "b[1-3] -- s2:[1-3]"]
      sm: [{host: a1}, {host: b1}]
      scenario:
      """;

  @Test
  void flowsThatStartTogetherDoNotAnswerEachOther() {
    Rig.passing(
        PARTS
            + """
        - {at: 1s, traffic: {name: one, from: a2, to: b3, size: 4kB, operation: send}}
        - traffic: {name: other, from: a3, to: b2, size: 4kB, operation: send}
        - {at: 3s, expect: {traffic: one, flows_failed: 1}}
        - expect: {traffic: other, flows_failed: 1}
        """);
  }
}
