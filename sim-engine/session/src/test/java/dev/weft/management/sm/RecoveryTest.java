package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Smp;
import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.SmallFabrics;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The kinds of fault that fuzzing has found, each in its smallest form. */
class RecoveryTest {
  private static final String TRIANGLE = SmallFabrics.TRIANGLE + "scenario:\n";
  private static final String AUDIT = "sweep started: reading back";

  @Test
  void aSwitchThatGotAnotherKeyIsReadAgainOnceASetFails() {
    Rig.passing(
        TRIANGLE
            + """
        - {at: 11s, link_down: h2/mlx5_0, for: 5s}
        - {at: 12s, set_m_key: {port: s3, m_key: 0xbad}}
        - {at: 21s, expect: {invariants: all}}
        """);
  }

  @Test
  void aKeyThatChangesAfterTheLastRetryIsNoticed() {
    Rig.passing(
        TRIANGLE
            + """
        - {at: 11s, link_down: h2, for: 5s}
        - {at: 12s, reject_sets: {port: s3}, for: 50s}
        - {at: 61s, set_m_key: {port: s3, m_key: 0xbad}}
        - {at: 90s, expect: {invariants: all}}
        """);
  }

  @Test
  void aPortThatWasArmedByARepeatWhoseAnswerWasLostGoesActive() {
    Rig.passing(
        TRIANGLE
            + """
        - {at: 11s, reject_sets: {port: h3, attribute: PortInfo}, for: 64s}
        - {mad_loss: {attribute: Notice}, for: 8s}
        - {link_down: h3, for: 1ms}
        - {at: 74s, mad_loss: {port: "s3:1", attribute: PortInfo}, for: 20s}
        - {at: 2min, expect: {invariants: all}}
        """);
  }

  @Test
  void soDoesOneThatGotItsKeyThatWay() {
    Rig.passing(
        "sm: {m_key: 0x11, m_key_protection: 2, previous_m_keys: [0x22]}\n"
            + TRIANGLE
            + """
        - {at: boot, set_m_key: {port: h3, m_key: 0x22, protection: 2}}
        - {at: boot, reject_sets: {port: h3, attribute: PortInfo}}
        - {at: 74s, heal: all}
        - {mad_loss: {port: "s3:1", attribute: PortInfo}, for: 20s}
        - {at: 2min, expect: {invariants: all}}
        """);
  }

  @Test
  void aLateSetThatUndoesANewerOneIsRepaired() {
    Rig.passing(
        TRIANGLE
            + """
        - {at: 11s, mad_delay: {port: s3, attribute: LinearForwardingTable, by: 2s}, for: 100ms}
        - link_down: h2
        - {at: 11.3s, link_up: h2}
        - {at: 14s, expect: {reachable: false, from: h3, to: h2}}
        - {at: 31s, expect: {invariants: all}}
        """);
  }

  @Test
  void soIsOneFromAMasterThatHasSinceCrashed() {
    Rig.passing(
        TRIANGLE
            + """
        - {at: 11s, mad_delay: {port: s3, attribute: LinearForwardingTable, by: 2s}, for: 100ms}
        - link_down: h2
        - {at: 11.1s, stop_sm: h1}
        - link_up: h2
        - {at: 11.3s, start_sm: h1}
        - {at: 14s, expect: {reachable: false, from: h3, to: h2}}
        - {at: 35s, expect: {invariants: all}}
        """);
  }

  @Test
  void aStandbyWhosePollNowLeadsToItselfTakesOver() {
    Rig.passing(
        TRIANGLE
            + """
      - {at: boot, start_sm: {host: s1}}
      - {at: 1s, start_sm: {host: h2, priority: 9}}
      - {at: 5s, expect: {master: h2}}
      - stop_sm: h1
      - {at: 15s, move_cable: {from: h2, to: "s1:4"}}
      - {at: 1min, expect: {invariants: all}}
      """);
  }

  @Test
  void aStandbyDoesNotRenewTheLeaseOfAKeyThatLocksItsMasterOut() {
    Rig.passing(
        "sm: {host: h1, priority: 9}\n"
            + TRIANGLE
            + """
      - {at: 11s, set_m_key: {port: h1, m_key: 0xbad}}
      - start_sm: h2
      - {at: 12s, start_sm: h1}
      - {at: 13s, set_m_key: {port: h1, m_key: 0xbad, protection: 3, lease: 15s}}
      - link_down: h3
      - {at: 14s, link_up: h3}
      - {at: 90s, expect: {invariants: all}}
      """);
  }

  @Test
  void tablesThatWentToTheWrongSwitchAfterACableSwapAreRepaired() {
    Rig.passing(
        "sm: {max_outstanding_smps: 1}\n"
            + TRIANGLE
            + """
      - {at: 11s, mad_delay: {port: "s1:0", attribute: LinearForwardingTable, by: 150ms}, for: 100ms}
      - link_down: h2
      - {at: 11.05s, move_cable: {from: "s1:2", to: "s1:4"}}
      - move_cable: {from: "s1:3", to: "s1:2"}
      - move_cable: {from: "s1:4", to: "s1:3"}
      - {at: 1min, expect: {invariants: all}}
      """);
  }

  @Test
  void tablesAreReadBackOnceForEachSpellOfWritesThatMetLoss() {
    Rig.passing(
        TRIANGLE
            + """
        - {at: 1s, link_down: "s2:2", for: 5s}
        - {at: 1min, mad_loss: {share: 10%%}}
        - {at: 3min, expect: {logged: "%1$s", count: 0}}
        - link_down: "s2:2"
        - {at: 10min, expect: {logged: "%1$s", count: 1}}
        """
                .formatted(AUDIT));
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aMadInAForwardingLoopDoesNotCircleOrBreedForEver() {
    try (SimulatedSession session =
        Rig.boot(Rig.spec(TRIANGLE + "- {mad_duplication: {port: s2}}"))) {
      session.play();
      List<Long> sent =
          session.operate(
              (bed, done) -> {
                bed.managers().stop(bed.topology().origin());
                Struct clockwise = new Struct(Smp.DATA_BYTES);
                clockwise.fill(2);
                IntStream.range(0, 3)
                    .forEach(node -> bed.device(node).crossbar().writeBlock(0, clockwise));
                PortRef h2 = new PortRef(4, 1);
                bed.hostPort(h2)
                    .probe()
                    .port()
                    .send(Smp.request(new Mad(), Mad.GET, Attribute.NODE_INFO, 0, 1), 0);
                Port inLoop = bed.port(new PortRef(0, 2));
                LongSupplier count = () -> inLoop.counters().get(Counter.TRANSMIT_PACKETS);
                long before = count.getAsLong();
                bed.after(
                    100_000_000,
                    () -> {
                      long soon = count.getAsLong() - before;
                      bed.after(
                          100_000_000,
                          () -> done.accept(List.of(soon, count.getAsLong() - before)));
                    });
              });
      assertThat(sent.get(0)).isGreaterThan(100).isEqualTo(sent.get(1));
    }
  }
}
