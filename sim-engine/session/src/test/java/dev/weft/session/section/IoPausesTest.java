package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.api.result.IoResult;
import dev.weft.session.question.WorkloadResults;
import dev.weft.session.scenario.script.Rig;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IoPausesTest {
  private static final String SECTION =
      "volumes: {v: 1GiB}, targets: {port: array, luns: v, service_time: 10ms}, mapping: one-to-one, arrays: {box: {controllers: {a: 'array:1', b: 'array:2'}}}";
  private static final String LOAD = "{io: {from: client, depth: 2, duration: 4s}, may_fail: true}";

  private static IoResult play(String section, String... steps) {
    return resultOf(
        Rig.play(
            Storage.file(
                section,
                Stream.concat(Stream.of("{srp_connect: client}"), Stream.of(steps))
                    .toArray(String[]::new))));
  }

  private static IoResult resultOf(Rig rig) {
    return WorkloadResults.io(rig.ending().io(), rig.ending().zeroNs()).get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      link_down: 'client:1'                 | 20500 | true  | path_lost           | client/mlx5_0:1 to array/mlx5_0:1 was lost: no acknowledgement
      target_down: array, for: 1s           | 10000 | true  | path_lost           | was lost: the target logged out
      controller_failover: a                | 1000  | true  | controller_failover | passing to another controller
      target_down: array                    | 15000 | false | path_lost           | was lost: the target logged out
      """)
  void aFaultMakesOnePause(
      String fault, long leastMs, boolean resumed, String cause, String words) {
    assertThat(play(SECTION, LOAD, "{at: 1s, " + fault + "}").pauses())
        .singleElement()
        .satisfies(
            pause -> {
              assertThat(pause.startNs()).isBetween(989_000_000L, 1_000_000_000L);
              assertThat(pause.durationNs() / 1_000_000).isBetween(leastMs, leastMs + 100);
              assertThat(List.of(pause.host(), pause.volume(), pause.resumed(), pause.cause()))
                  .isEqualTo(List.of("client", "v", resumed, cause));
              assertThat(pause.text()).contains(words);
            });
  }

  /** At 1 s the commands are at the target, so only it sends again. Later, the initiator does. */
  @ParameterizedTest
  @ValueSource(strings = {"0.995s", "1.001s"})
  void aRerouteShowsAsRetriesAndAnIdlePathIsNotBlamed(String at) {
    Rig rig =
        Rig.play(
            """
     switches: {"s[1-3]": {ports: 8}}
     hosts: {client: {}, array: {ports: 2}}
     links: [client -- s1:1, "array:[1-2] -- s2:[1-2]", s1:3 -- s2:3, s1:4 -- s3:1, s3:2 -- s2:4]
     srp: {targets: {port: array, luns: 1GiB, service_time: 10ms}}
     scenario:
       - srp_connect: client
       - {at: 0.997s, target_down: "array:2"}
       - {at: 1s, link_down: "s1:3"}
       - {at: %s, io: {from: client, count: 1}}
     """
                .formatted(at));
    assertThat(resultOf(rig).pauses())
        .singleElement()
        .satisfies(
            pause -> {
              assertThat(pause.cause()).isEqualTo("transport_retries");
              assertThat(pause.text()).endsWith("from client/mlx5_0:1 to array/mlx5_0:1");
              assertThat(pause.durationNs()).isBetween(67_000_000L, 100_000_000L);
            });
  }

  @Test
  void aPauseThatGoesOnIsCounted() {
    Rig.passing(
        Storage.file(
            SECTION,
            "{srp_connect: client}",
            LOAD,
            "{at: 1s, expect: {io: io, pauses: 0}}",
            "{power_off: array}",
            "{at: 2s, expect: {io: io, pauses: 1}}"));
  }

  @Test
  void ofTwoLimitsTheOneThatHeldLongerIsTheCause() {
    assertThat(
            play(
                    "targets: {port: 'array:1', luns: 1GiB}, arrays: {box: {ports: array, max_iops: 1000, max_bandwidth: 10Mb/s}}",
                    "{io: {from: client, depth: 1, count: 3, size: 1MiB}}")
                .pauses())
        .isNotEmpty()
        .allSatisfy(pause -> assertThat(pause.toString()).contains("max_bandwidth"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      service_time: 1us   | max_iops: 1000 | think_time: 1s   | 0 |
      service_time: 1us   | max_iops: 10   | min_pause: 50ms  | 2 | array_limit
      service_time: 100ms | max_iops: 1000 | min_pause: 50ms  | 3 | no_answer
      service_time: 100ms | max_iops: 1000 | min_pause: 200ms | 0 |
      """)
  void slownessIsNoFault(String target, String array, String load, int count, String cause) {
    assertThat(
            play(
                    "targets: {port: 'array:1', luns: 1GiB, "
                        + target
                        + "}, arrays: {box: {ports: array, "
                        + array
                        + "}}",
                    "{io: {from: client, depth: 1, count: 3, " + load + "}}")
                .pauses())
        .hasSize(count)
        .allMatch(pause -> pause.cause().equals(cause));
  }
}
