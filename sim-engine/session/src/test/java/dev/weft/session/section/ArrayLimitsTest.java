package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.workload.io.IoFigures;
import dev.weft.simulator.workload.io.IoLimit;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrayLimitsTest {
  private static String file(String limits, String... steps) {
    return Storage.file(
        "targets: [{port: 'array:1', luns: 1GiB}, {port: 'array:2', luns: 1GiB}], mapping: one-to-one, arrays: {box: {ports: array, "
            + limits
            + "}}",
        Stream.concat(Stream.of("{srp_connect: client}"), Stream.of(steps)).toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      max_iops: 30000                        | 100% | 30000 | max_iops      | 30000
      max_bandwidth: 81.92MB/s               | 0%   | 20000 | max_bandwidth | 81875000
      max_iops: 10000, max_bandwidth: 10Gb/s | 50%  | 10000 | max_iops      | 10000
      """)
  void allPortsShareALimit(String limits, String reads, long iops, String key, long allowed) {
    IoFigures load =
        Rig.play(file(limits, "{io: {from: client, count: 1000, reads: " + reads + "}}"))
            .ending()
            .io()
            .get(0);
    assertThat(load.isCompleted()).isTrue();
    assertThat(load.iops()).isBetween(iops - iops / 500, iops + iops / 500);
    assertThat(load.limits())
        .extracting(IoLimit::key, IoLimit::allowed)
        .containsExactly(Tuple.tuple(key, allowed));
  }

  @Test
  void aLoadBelowTheLimitIsNeitherSlowedNorWarned() {
    IoFigures load =
        Rig.play(
                file(
                    "max_iops: 1000",
                    "{io: {from: client, volume: array.0, count: 20, depth: 1, think_time: 1ms}}"))
            .ending()
            .io()
            .get(0);
    assertThat(load.limits()).isEmpty();
    assertThat(load.latencyNs().max()).isLessThan(30_000);
  }

  @Test
  void commandsThatDiedWithThePowerUseNoneOfTheLimit() {
    Rig.passing(
        file(
            "max_iops: 1",
            "{io: {from: client, count: 16}, may_fail: true}",
            "{at: 1.5s, power_off: 'array,client', for: 1s}",
            "{at: 5s, srp_connect: client}",
            "{io: {name: after, from: client, volume: array.0, count: 1}}",
            "{at: 5.1s, expect: {io: after, completed: true}}"));
  }

  @Test
  void aBandwidthOfNothingIsRefused() {
    assertThatThrownBy(() -> Rig.spec(file("max_bandwidth: 0Gb/s")))
        .hasMessageContaining("must be from 1Mb/s");
  }
}
