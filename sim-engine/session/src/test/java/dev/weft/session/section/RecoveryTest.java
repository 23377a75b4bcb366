package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.workload.io.IoFigures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
  private static final String SLOW = "targets: {port: array, luns: 1GiB, service_time: 100ms}";
  private static final String LOAD = "{io: {from: client, depth: 2, duration: 3s, verify: true}}";

  @Test
  void theTimersAreLinuxsByDefault() {
    Rig.passing(
        Storage.file(
            SLOW,
            Storage.add(""),
            LOAD,
            "{at: 1s, target_down: array}",
            "{at: 10.9s, expect: {logged: 'cannot reconnect yet', count: 0}}",
            "{at: 11.1s, expect: {logged: 'cannot reconnect yet*(reason 0x00010001)'}}",
            "{at: 15.9s, expect: {disks: 1, from: client, state: blocked}}",
            "{expect: {io: io, failed: 0}}",
            "{at: 16.1s, expect: {disks: 1, from: client, state: failing}}",
            "{expect: {io: io, failed: 2}}",
            "{at: 600.9s, expect: {disks: 1, from: client}}",
            "{at: 601.1s, expect: {disks: 0, from: client}}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "reboot: array",
        "target_down: array, for: 5s",
        "link_down: client, for: 12s",
        "power_off: sw, for: 12s"
      })
  void commandsWaitOutAShortLoss(String fault) {
    Rig.passing(
        Storage.file(
            SLOW,
            Storage.add(""),
            LOAD,
            "{at: 1s, " + fault + "}",
            "{at: 40s, expect: {io: io, completed: true, corrupt: 0, latency_max: '> 10s'}}",
            "{expect: {logged: reconnected, count: 1}}"));
  }

  @Test
  void aCommandThatTakesTooLongIsAbortedAndNeverLands() {
    Rig.passing(
        Storage.file(
            "targets: {port: array, luns: 1GiB, service_time: 10ms}, command_timeout: 1ms",
            Storage.add(""),
            "{at: 1s, expect: {logged: 'the command timed out and was aborted 6 times'}}",
            "{expect: {logged: 'lost', count: 0}}"));
  }

  /**
   * The slow port still holds the first write when the second, to the same sectors, is
   * acknowledged.
   */
  @Test
  void aWriteOnALostPathCannotLandAfterItsRetry() {
    Rig.passing(
        Storage.file(
            """
        volumes: {v: 1GiB}, mapping: one-to-one, polling_interval: 10ms, fast_io_fail_tmo: 0s, reconnect_delay: 1min,
          targets: [{port: 'array:1', luns: v, service_time: 3s}, {port: 'array:2', luns: v}]""",
            "{srp_connect: client}",
            "{at: 20s, io: {from: client, reads: 0%, span: 4KiB, depth: 1, count: 2, verify: true}}",
            "{at: 20.001s, link_down: 'client:1'}",
            "{at: 22s, expect: {io: io, completed: true}}",
            "{at: 25s, expect: {invariants: writes_intact}}"));
  }

  /** The transport gives up after eight tries of 67 ms. */
  @ParameterizedTest
  @CsvSource({"128, 16, 1s", "128, 16, 4.95s", "128, 16, 7.35s", "128, 100, 1s", "4, 16, 1s"})
  void aSilentPathIsFoundWithinThePollingIntervalAndTheRetries(
      int queueDepth, int depth, String at) {
    Rig.passing(
        Storage.file(
            "targets: {port: array, luns: 1GiB, service_time: 100ms, queue_depth: "
                + queueDepth
                + "}",
            Storage.add(""),
            "{io: {from: client, duration: 1min, depth: " + depth + "}}",
            "{at: " + at + ", power_off: array}",
            "{within: 5.6s, expect: {disks: 1, from: client, state: blocked}}"));
  }

  @Test
  void timesIncludeTheIosThatHangOrFail() {
    Rig rig =
        Rig.passing(
            Storage.file(
                SLOW,
                Storage.add(""),
                "{at: 1s, io: {from: client, depth: 2, duration: 1min}}",
                "{at: 2.05s, power_off: array}",
                "{at: 11s, expect: {io: io, ios: 20, iops: 2, latency_max: '> 8.9s'}}"));
    IoFigures figures = rig.ending().io().get(0);

    assertThat(figures.failed()).isEqualTo(2);
    assertThat(figures.latencyNs().max()).isBetween(20_500_000_000L, 20_600_000_000L);
    assertThat(figures.durationNs()).isBetween(21_500_000_000L, 21_600_000_000L);
  }

  @Test
  void aHostThatLosesPowerFailsItsLoad() {
    Rig.passing(
        Storage.file(
            SLOW,
            Storage.add(""),
            LOAD,
            "{at: 1s, power_off: client}",
            Storage.add(""),
            "{at: 1.1s, expect: {io: io, failed: 2}}",
            "{expect: {logged: 'the adapter is off'}}"));
  }
}
