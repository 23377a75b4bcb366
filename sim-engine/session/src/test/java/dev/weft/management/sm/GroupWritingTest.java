package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Lab;
import dev.weft.simulator.fabric.device.AdaptiveRouter;
import dev.weft.topology.PortFinder;
import dev.weft.topology.input.Location;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a manager leaves in the switches' port groups, whatever happens to the fabric. */
class GroupWritingTest {
  private static final String TREE =
      """
      defaults: {rate: 4xSDR}
      switches: {"leaf[1-4]": {ports: 8}, "spine[1-3]": {ports: 4}}
      hosts: {"a[1-4]": {}, "b[1-4]": {}, late: {}}
      links:
        - a[1-4] -- leaf[1-4]:1
        - b[1-4] -- leaf[1-4]:2
        - leaf[1-4]:5 -- spine1:[1-4]
        - leaf[1-4]:6 -- spine2:[1-4]
        - leaf[1-4]:7 -- spine3:[1-4]
      """;
  private static final String ADAPTIVE =
      "sm: [{host: a1, priority: 9, adaptive_routing: true, lmc: 2}";
  private static final String LOAD =
      "{at: 0s, traffic: {pattern: permutation, hosts: 'a[1-4],b[1-4]', size: 4MB}}";

  /** The host's last LID is looked up on leaf2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      | {at: 1s, link_down: 'leaf2:5'} | a3 | 6 7
      | {at: 1s, link_down: 'leaf3:6'} | a3 | 5 7
      | {at: 1s, link_down: 'leaf3:6'} | a4 | 5 6 7
      | {at: 1s, link_down: 'leaf3:6', for: 1s} | a3 | 5 6 7
      | {at: 1s, reboot: leaf2} | a3 | 5 6 7
      | {at: 1s, power_off: spine1} | a3 | 6 7
      | {at: 1s, add_cable: late -- leaf4:3} | late | 5 6 7
      | {at: 1s, move_cable: {from: 'leaf2:2', to: 'leaf4:3'}} | b2 | 5 6 7
      | {at: 1s, drain: spine2} | a3 | 5 7
      | {at: 1s, drain: 'leaf3:5', for: 1s} | a3 | 5 6 7
      | {at: 1s, mad_loss: {share: 30%}, for: 30s}, {link_down: 'leaf3:6'} | a3 | 5 7
      | {at: 1s, reject_sets: {port: leaf2, attribute: PortGroupTable, count: 2}}, {link_down: 'leaf3:6'} | a3 | 5 7
      | {at: 1s, mad_delay: {attribute: PortGroupTable, by: 3s}, for: 100ms}, {link_down: 'leaf2:6', for: 1s}, {at: 40s, expect: {logged: reading back}} | a3 | 5 6 7
      , {host: a4, adaptive_routing: true} | {at: 1s, stop_sm: a1}, {link_down: 'leaf3:6'}, {at: 60s, expect: {master: a4}} | a3 | 5 7
      , {host: a4} | {at: 1s, stop_sm: a1}, {at: 60s, expect: {logged: turned off on 7 switches, count: 1}} | a3 |
      """)
  void theGroupsFollowTheFabric(String standby, String steps, String host, String ports) {
    String yaml = TREE + ADAPTIVE + Objects.toString(standby, "") + "]\nscenario: [" + steps + "]";
    FabricSpec spec = Rig.spec(yaml);
    try (SimulatedSession session = Rig.boot(spec)) {
      assertThat(session.play().failures()).isEmpty();
      String held =
          session.read(
              testbed -> {
                int lid =
                    testbed
                            .port(PortFinder.find(spec.topology(), host, Location.of("")))
                            .info()
                            .get(PortInfo.LID)
                        + 3;
                AdaptiveRouter router =
                    testbed
                        .device(PortFinder.find(spec.topology(), "leaf2", Location.of("")).node())
                        .adaptiveRouter();
                PortGroups groups = router.groups();
                assertThat(router.livePorts(lid).count())
                    .isEqualTo(router.isEnabled() ? groups.portsOf(groups.groupOf(lid)).length : 0);
                return router
                    .livePorts(lid)
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining(" "));
              });
      assertThat(held).isEqualTo(Objects.toString(ports, ""));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"spine1", "spine3", "'leaf1:5'"})
  void drainingAndUndrainingLoseNoPacket(String part) {
    Rig.passing(
        TREE
            + ADAPTIVE
            + "]\nscenario: ["
            + LOAD.replace("4MB", "60MB").replace("'a[1-4],b[1-4]'", "'a[1-4]'")
            + ", {at: 1ms, drain: "
            + part
            + "}, {within: 1s, expect: {traffic: all, completed: true, retransmissions: 0}}, "
            + LOAD.replace("0s", "2s").replace("4MB", "60MB").replace("'a[1-4],b[1-4]'", "'a[1-4]'")
            + ", {undrain: "
            + part
            + "}, {within: 1s, expect: {traffic: all, completed: true, retransmissions: 0}}]");
  }

  /** Packets go round the dead link, and must go on doing so while the manager writes. */
  @ParameterizedTest
  @ValueSource(strings = {"leaf1:5", "leaf1:7", "leaf3:5", "leaf3:6"})
  void aRepairLosesNoPacket(String link) {
    Rig.passing(
        TREE
            + ADAPTIVE
            + "]\nscenario: [{at: 0s, link_down: '"
            + link
            + "'}, "
            + LOAD.replace("0s", "9ms")
            + ", {at: 12500us, expect: {logged: port groups written, count: 2}}, {expect: {traffic: all, flows_completed: 0}}, {within: 1s, expect: {traffic: all, completed: true, retransmissions: 0}}]");
  }

  @Test
  void aStaticManagerAndADryRunNeverAskAColdFabricAboutGroups() {
    try (Lab lab = Lab.of(TREE)) {
      lab.run(
          ManagementProgram.<SweepResult>manager(
              Lab.settings("adaptive_routing: true"),
              (manager, done) -> manager.dryRun(LidMemory.unsaved(), new DryRun(), done)));
      lab.sweep();
      boolean wasAsked =
          lab.simulation()
              .operate(
                  (testbed, done) ->
                      done.accept(
                          IntStream.range(0, lab.topology().nodes().size())
                              .anyMatch(
                                  node -> testbed.device(node).adaptiveRouting().isPresent())));
      assertThat(wasAsked).isFalse();
    }
  }

  @Test
  void aManagerThatFindsTheRightGroupsWritesNone() {
    Rig.passing(
        TREE
            + ADAPTIVE
            + "]\nscenario: [{at: 1s, start_sm: a1}, {at: 1100ms, expect: {logged: 'port groups written: 0 blocks', count: 1}}]");
  }
}
