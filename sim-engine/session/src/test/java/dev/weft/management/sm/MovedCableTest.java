package dev.weft.management.sm;

import dev.weft.session.scenario.script.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** New links at a switch that does not take its new routes. */
class MovedCableTest {
  private static final String PAIR =
      """
      switches: {"s[1-2]": {ports: 5}}
      hosts: {"h[1-2]": {}}
      links: ["h[1-2] -- s[1-2]:1", "s1:2 -- s2:2"]
      sm: {host: h1, adaptive_routing: true}
      scenario:
      - {at: 1s, add_cable: "s1:3 -- s2:3"}
      """;

  @ParameterizedTest
  @CsvSource({"LinearForwardingTable, 2", "PortGroupTable, 3"})
  void aCableThatOldRoutesWouldCircleOnWaitsForTheNewOnes(String attribute, int port) {
    Rig.passing(
        PAIR
            + """
        - {at: 11s, reject_sets: {port: s2, attribute: %1$s}, for: 1min}
        - move_cable: {from: "s1:%2$d", to: "s2:4"}
        - {at: 12s, traffic: {pattern: flow, from: h2, to: h1, size: 4MB}, may_fail: true}
        - expect: {logged: "s2:%2$d: its link is not activated", count: 1}
        - {at: 2min, expect: {invariants: all}}
        """
                .formatted(attribute, port));
  }

  @Test
  void cablesThatReturnOrUseFreePortsDoNotWait() {
    Rig.passing(
        PAIR
            + """
        - {at: 11s, reject_sets: {port: s2, attribute: LinearForwardingTable}}
        - {link_down: "s1:2", for: 2s}
        - add_cable: "s1:5 -- s2:5"
        - {at: 15s, expect: {logged: "its forwarding table is incomplete"}}
        - expect: {invariants: links_active}
        """);
  }
}
