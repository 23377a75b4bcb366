package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.SmControl;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.Lab;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeveralManagersTest {
  private static final String CHAIN =
      """
      switches:
        s[1-3]: {ports: 4, enhanced_port0: false}
      hosts:
        h[1-3]: {}
      links:
        - h[1-3] -- s[1-3]:1
        - s[1-2]:2 -- s[2-3]:3
      sm:
        - {host: h1, priority: 9}
        - {host: h2, priority: 1}
        - {host: h3, priority: 5}
      scenario:
      """;

  @Test
  void theHighestOfTheStandbysTakesOver() {
    Rig.passing(
        CHAIN
            + """
            - {at: 0s, expect: {master: h1}}
            - {at: 1s, power_off: h1}
            - {at: 25s, expect: {master: h3}}
            - expect: {logged: became master, count: 2}
            - expect: {record: SMInfoRecord, count: 2}
            """);
  }

  @Test
  void eachHalfOfASplitSubnetGetsAMasterAndTheLowerYieldsWhenTheyMeet() {
    Rig.passing(
        CHAIN
            + """
            - {at: 1s, link_down: "s1:2", for: 30s}
            - {at: 30s, expect: {master: [h1, h3]}}
            - expect: {reachable: true, from: h2, to: h3}
            - {at: 45s, expect: {master: h1}}
            - expect: {reachable: true}
            - expect: {attribute: PortInfo, port: h3, fields: {Lid: 6, SMLid: 1}}
            """);
  }

  @Test
  void subnetsThatWereNeverOneGetUniqueLidsWhenTheyAreJoined() {
    Rig.passing(
        CHAIN
            + """
            - {at: boot, link_down: "s1:2", for: 5s}
            - {at: 4s, expect: {attribute: PortInfo, port: h3, from: h3, fields: {Lid: 1}}}
            - {at: 20s, expect: {master: h1}}
            - expect: {attribute: PortInfo, port: h1, fields: {Lid: 1}}
            - expect: {reachable: true}
            """);
  }

  @Test
  void aManagerWithAnotherSmKeyIsNotHandedTheSubnet() {
    Rig.passing(
        CHAIN
            + """
            - {at: 1s, start_sm: {host: h2, priority: 15, sm_key: 0x77}}
            - {at: 5min, expect: {master: h1}}
            - expect: {logged: "h2/mlx5_0:1: *has another SM_Key", count: 1}
            - expect: {logged: "sweep started", since: 1min, count: 0}
            """);
  }

  @Test
  void aHandoverIsTakenDuringTheFirstDiscovery() {
    List<Integer> statuses = new ArrayList<>();
    try (Lab lab =
        Lab.of(
            "{switches: {s: {ports: 2}}, hosts: {'h[1-2]': {}}, links: ['h[1-2] -- s:[1-2]']}")) {
      lab.on("h2")
          .run(
              (port, clock, observer, done) -> {
                port.onResponse(response -> statuses.add(response.get(Smp.STATUS)));
                port.hostSm(question -> handOverOnce(port, question, statuses.isEmpty()));
                done.accept(port);
              });
      lab.on("h1")
          .run(
              (port, clock, observer, done) -> {
                new SubnetManager(port, clock, Lab.settings("priority: 1"), observer)
                    .serve(LidMemory.unsaved(), sweep -> {});
                done.accept(port);
              });
      lab.pause(Duration.ofSeconds(1));

      assertThat(statuses).containsExactly(MadStatus.OK);
      assertThat(lab.inactiveLinks()).isEmpty();
    }
  }

  /** Plays a master that hands over instead of answering the first question about its state. */
  private static void handOverOnce(MadPort port, Mad question, boolean isMaster) {
    Struct info =
        question
            .smpData()
            .set(SmInfo.SM_KEY, 1)
            .set(SmInfo.STATE, (isMaster ? SmState.MASTER : SmState.STANDBY).code());
    if (isMaster) {
      Mad handover =
          Smp.request(
              new Mad(),
              Mad.SET,
              Attribute.SM_INFO,
              SmControl.HANDOVER.modifier(),
              Lab.route(1, 1));
      handover.smpData().copyFrom(info);
      port.send(handover, 1_000_000_000);
    } else {
      port.send(Smp.respond(question, MadStatus.OK), 0);
    }
  }
}
