package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.perf.Counter;
import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AluaTest {
  private static final String CONTROLLERS = "controllers: {a: 'array:1', b: 'array:2'}";

  /** Each of the client's ports leads to one controller, and the second owns the volume. */
  private static String file(String keys, String... steps) {
    return Storage.file(
        "volumes: {v: {size: 1GiB, owner: b}}, targets: {port: array, luns: v, service_time: 5ms}, mapping: one-to-one, arrays: {box: {"
            + CONTROLLERS
            + ", "
            + keys
            + "}}",
        Stream.concat(Stream.of("{srp_connect: client}"), Stream.of(steps)).toArray(String[]::new));
  }

  private static String access(String at, int port, String state) {
    return "{at: %s, expect: {disks: 1, from: 'client:%d', access: %s}}".formatted(at, port, state);
  }

  @ParameterizedTest
  @CsvSource({"non-optimized, non-optimised", "standby, standby"})
  void ioFollowsAVolumeThereAndBack(String written, String state) {
    Rig.passing(
        file(
            "non_owner: " + written,
            "{io: {from: client, duration: 5s, depth: 4, verify: true, span: 1MiB}}",
            access("0.9s", 1, state),
            access("0.9s", 2, "optimised"),
            "{at: 1s, controller_failover: b, for: 2s}",
            access("1.5s", 1, "transitioning"),
            access("2.5s", 1, "optimized"),
            access("2.5s", 2, "standby"),
            access("4.5s", 1, state),
            access("4.5s", 2, "optimised"),
            "{at: 6s, expect: {io: io, completed: true, corrupt: 0, latency_max: '< 1.1s'}}",
            "{expect: {logged: 'controller box/a now owns v', count: 1}}",
            "{expect: {logged: 'controller box/b now owns v', count: 1}}",
            "{expect: {invariants: writes_intact}}"));
  }

  @ParameterizedTest
  @CsvSource({
    "non-optimised, failover, 2",
    "standby, round-robin, 2",
    "non-optimised, round-robin, 2",
    "optimised, failover, 1"
  })
  void dataTakesOnlyTheBestPaths(String nonOwner, String policy, int busy) {
    String yaml =
        file("non_owner: " + nonOwner, "{io: {from: client, count: 100, size: 64KiB}}")
            .replace("mapping:", "multipath: " + policy + ", mapping:");
    try (SimulatedSession session = Rig.boot(Rig.spec(yaml))) {
      session.play();
      IntFunction<Long> packets =
          port ->
              session.read(
                  testbed ->
                      testbed.port(new PortRef(2, port)).counters().get(Counter.RECEIVE_PACKETS));
      assertThat(packets.apply(busy)).isGreaterThan(1600);
      assertThat(packets.apply(3 - busy)).isLessThan(300);
    }
  }

  @ParameterizedTest
  @CsvSource({"non-optimised, true", "standby, false"})
  void onlyAnActivePortStandsInForALostOwner(String nonOwner, boolean completes) {
    Rig rig =
        Rig.passing(
            file(
                "non_owner: " + nonOwner,
                "{io: {from: client, duration: 2s, depth: 1}}",
                "{at: 1s, link_down: 'array:2'}",
                "{at: 30s, expect: {io: io, completed: " + completes + "}}"));
    assertThat(rig.ending().io().get(0).problems())
        .allMatch(text -> text.endsWith("no path is active: array/mlx5_0:1 is standby"));
  }

  @Test
  void anIdleStandbyPathIsAskedUntilItBecomesActive() {
    Rig.passing(
        file(
            "non_owner: standby",
            "{at: 1s, target_down: 'array:2'}",
            "{at: 2s, io: {from: client, count: 1}}",
            "{at: 5s, controller_failover: box/b}",
            "{at: 7.5s, expect: {io: io, completed: true}}"));
  }

  @Test
  void aLoadFailsWithoutAControllerAndALaterOneFindsIt() {
    Rig.passing(
        file(
            "failover_time: 0s",
            "{at: 1s, controller_failover: 'a,b'}",
            "{io: {from: client, count: 1}}",
            "{at: 2s, expect: {io: io, failed: 1}}",
            "{expect: {logged: 'no controller is left for v'}}",
            "{controller_failback: a}",
            "{io: {from: client, count: 1}}",
            "{at: 3s, expect: {io: io, completed: true}}"));
  }

  @Test
  void anArrayThatRestartsKeepsItsOwners() {
    Rig.passing(
        file(
            "non_owner: standby",
            "{io: {from: client, duration: 2s, depth: 1}}",
            "{at: 1s, reboot: array}",
            access("30s", 2, "optimised"),
            "{expect: {io: io, completed: true}}"));
  }

  @Test
  void aLoginDuringATransitionFindsItsDisks() {
    Rig.passing(
        file(
            "failover_time: 3s",
            "{at: 1s, srp_disconnect: client}",
            "{controller_failover: b}",
            "{srp_connect: client}",
            "{io: {from: client, count: 1}}",
            "{at: 6s, expect: {io: io, completed: true}}",
            "{expect: {disks: 2, from: client}}"));
  }

  @Test
  void aControllerThatLosesPowerIsTakenOverUntilItIsFailedBack() {
    Rig.passing(
        Storage.file(
            "volumes: {'v[1-2]': 1GiB}, targets: {port: 'array,admin', luns: 'v[1-2]', service_time: 5ms}, fast_io_fail_tmo: 1s, polling_interval: 1s,"
                + " reconnect_delay: 2s, arrays: {box: {controllers: {a: array, b: admin}, non_owner: standby}}",
            "{srp_connect: client}",
            "{io: {from: client, duration: 12s, depth: 1, verify: true, span: 1MiB}}",
            "{at: 1s, power_off: array, for: 5s}",
            "{at: 5s, expect: {disks: 4, from: client, to: admin, access: optimised}}",
            "{at: 9s, expect: {disks: 8, from: client, to: array, access: standby}}",
            "{controller_failback: a}",
            "{at: 13s, expect: {disks: 4, from: client, to: array, volume: v1, access: optimised}}",
            "{at: 15s, expect: {io: io, completed: true, corrupt: 0}}",
            "{expect: {logged: 'controller box/b now owns v1', count: 1}}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      owner: b | owner: c | 'c' is not a controller that shows v; those are box/a, box/b
      , b: 'array:2'} | } | array/mlx5_0:2 also shows v, so it must be in a controller of box
      b: 'array:2' | b: array | array/mlx5_0:1 already belongs to box/a
      b: 'array:2' | b: client | 'client' has no SRP target
      b: 'array:2' | b/c: 'array:2' | the name of an array or a controller is
      non_owner: standby | ports: array | either 'controllers' or 'ports'
      controllers: {a: 'array:1', b: 'array:2'} | ports: array | 'non_owner' has no effect: the array has no controllers
      luns: v | luns: 1GiB | 'owner' has no effect: no controller shows v
      failover: a | failover: box | there is no controller 'box'; write one of box/a, box/b
      """,
      quoteCharacter = '"')
  void aMistakeIsNamed(String right, String wrong, String words) {
    String yaml = file("non_owner: standby", "{controller_failover: a}").replace(right, wrong);
    assertThatThrownBy(() -> Rig.steps(Rig.spec(yaml)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }
}
