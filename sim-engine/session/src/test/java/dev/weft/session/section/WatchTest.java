package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.smp.Capability;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.fabric.device.CapabilityMask;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.PortFinder;
import dev.weft.topology.input.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Hosts that keep watching for targets. A {@code within} far below a minute shows a trap's work.
 */
class WatchTest {
  private static final String FABRIC =
      """
      switches: {sw: {ports: 8}}
      hosts: {admin: {}, spare: {}, client: {}, early: {}, late: {}}
      links: ["admin,spare,client,early,late -- sw"]
      sm: [{host: admin, priority: 2}, {host: spare, priority: 1}]
      srp: {targets: [{port: "early,late", luns: [1GiB]%s}]%s}
      scenario:
      """;
  private static final String LATE =
      """
        - {at: 0s, power_off: late}
        - {at: 1s, srp_connect: client}
        - {at: 2s, expect: {disks: 1, from: client}}
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "heal: all",
        "stop_sm: admin",
        "start_sm: admin",
        "reboot: sw",
        "link_down: client, for: 3s"
      })
  void aTrapBringsALateTarget(String meanwhile) {
    Rig.passing(
        FABRIC.formatted("", "")
            + LATE
            + """
          - {at: 3s, %s}
          - {at: 100s, power_on: late}
          - {within: 3s, expect: {disks: 2, from: client}}
          - {at: 1h, expect: {logged: "SRP path to late/mlx5_0:1 added", count: 1}}
        """
                .formatted(meanwhile));
  }

  @Test
  void aTargetThatCameWhileTheHostWasCutOffIsFoundWhenItsPortReturns() {
    Rig.passing(
        FABRIC.formatted("", "")
            + LATE
            + """
          - {at: 3s, link_down: client, for: 10s}
          - {at: 5s, power_on: late}
          - {at: 13s, within: 3s, expect: {disks: 2, from: client}}
        """);
  }

  @Test
  void aRefusedLoginIsTriedAgainAndToldOnce() {
    Rig.passing(
        FABRIC.formatted("", "")
            + """
          - {at: 0s, target_down: late, for: 10min}
          - {at: 1s, srp_connect: client}
          - {at: 10min, within: 61s, expect: {disks: 2, from: client}}
          - {at: 12min, expect: {logged: cannot connect, count: 1}}
        """);
  }

  @Test
  void aPathThatWasGivenUpComesBack() {
    Rig.passing(
        FABRIC.formatted("", ", dev_loss_tmo: 20s")
            + """
          - {at: 1s, srp_connect: client}
          - {at: 1h, target_down: late, for: 30s}
          - {at: 3625s, expect: {disks: 1, from: client}}
          - {within: 60s, expect: {disks: 2, from: client}}
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      srp_disconnect: client                    | 0
      srp_disconnect: {from: client, to: early} | 1
      srp_disconnect: {from: client, to: late}  | 1
      reboot: client                            | 0
      """)
  void whatWasEndedStaysSoUntilTheNextConnect(String step, int disks) {
    Rig.passing(
        FABRIC.formatted("", "")
            + LATE
            + """
          - {at: 3s, %s}
          - {at: 10s, power_on: late}
          - {at: 10min, expect: {disks: %d, from: client}}
          - {at: 11min, power_off: late, for: 5s}
          - {at: 661s, srp_connect: client}
          - {at: 670s, expect: {disks: 2, from: client}}
        """
                .formatted(step, disks));
  }

  @Test
  void itCanBeTurnedOff() {
    Rig.passing(
        FABRIC.formatted("", ", watch: false")
            + LATE
            + """
          - {at: 3s, power_on: late}
          - {at: 10min, expect: {disks: 1, from: client}}
        """);
  }

  @Test
  void aRunEndsThoughLoginsAreRefusedForEver() {
    Rig rig =
        Rig.passing(
            FABRIC.formatted(", allow: admin", "")
                + """
          - {at: 1s, srp_connect: client}
          - {at: 5min, expect: {logged: cannot connect, count: 2}}
        """);
    assertThat(rig.timeline()).last().asString().contains("cannot connect");
  }

  @Test
  void aPortThatBeginsToOfferStorageIsFoundByTrap144() {
    Rig rig =
        Rig.play(
            FABRIC.formatted("", "")
                + """
          - {at: 5s, srp_connect: client}
          - {at: 9s, expect: {disks: 1, from: client}}
          - {at: 10s, within: 3s, expect: {disks: 2, from: client}}
        """,
            testbed -> {
              Port late =
                  testbed.port(PortFinder.find(testbed.topology(), "late", Location.of("test")));
              testbed.after(
                  2_000_000_000L,
                  () -> CapabilityMask.show(late, Capability.DEVICE_MANAGEMENT, false));
              testbed.after(
                  10_000_000_000L,
                  () -> CapabilityMask.show(late, Capability.DEVICE_MANAGEMENT, true));
            });
    assertThat(rig.ending().failures()).isEmpty();
    assertThat(rig.ending().verdicts()).hasSize(2);
  }
}
