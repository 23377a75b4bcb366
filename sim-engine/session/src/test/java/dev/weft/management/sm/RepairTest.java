package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.Lab;
import dev.weft.topology.Link;
import dev.weft.topology.Topology;
import org.junit.jupiter.api.Test;

class RepairTest {
  private static final String TREE = "generate: {fat_tree: {radix: 12, levels: 3}}\nscenario:\n";

  @Test
  void aLostLinkCostsLittleMoreThanOneSmpForEachSwitch() {
    Topology topology = Lab.file(TREE).topology();
    Link trunk =
        topology.links().stream()
            .filter(link -> topology.node(link.b()).isSwitch())
            .skip(100)
            .findFirst()
            .orElseThrow();
    SweepResult first = Rig.play(TREE + "- expect: {logged: subnet up}").lastSweep();

    Rig rig =
        Rig.passing(
            TREE
                + "- {at: 1s, link_down: '%s'}\n- {at: 5s, expect: {reachable: true}}\n- expect: {logged: sweep started, count: 2}"
                    .formatted(topology.name(trunk.a())));

    assertThat(rig.lastSweep().smps()).isBetween(180L, first.smps() / 20);
  }

  @Test
  void aPortThatNeverAcceptsIsReportedOnceAndThenOnlyAskedAgain() {
    Rig rig =
        Rig.passing(
            """
            switches: {s: {ports: 4}}
            hosts: {a: {}, b: {}, c: {}}
            links: ["a,b,c -- s"]
            scenario:
              - {at: boot, reject_sets: {port: c}, for: 1h}
              - {at: 0s, expect: {reachable: true, from: a, to: b}}
              - {at: 59min, expect: {logged: "status 0x001c (invalid value*the port is Init", count: 1}}
              - expect: {logged: sweep started, since: 1min, count: 0}
              - {at: 1h, within: 11s, expect: {port: c, state: active}}
            """);

    assertThat(rig.lastSweep().problems()).isEmpty();
  }

  @Test
  void aSwitchThatRefusesEverySetCausesNoEndlessSweeping() {
    Rig.passing(
        """
        switches: {s: {ports: 4}}
        hosts: {a: {}, b: {}}
        links: ["a,b -- s"]
        scenario:
          - {at: boot, reject_sets: {port: s}}
          - {at: 10min, expect: {logged: sweep started, since: 1min, count: 0}}
        """);
  }
}
