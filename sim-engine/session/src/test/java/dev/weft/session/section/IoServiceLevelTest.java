package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.scenario.script.Rig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IoServiceLevelTest {
  private static final String TARGET =
      "targets: {port: array, luns: 1GiB, service_time: 5ms}, mapping: one-to-one";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      drop | 16 | no channel on SL 1 to array/mlx5_0:1: no path in partition 0x7fff
      1    | 1  | no channel on SL 1 to array/mlx5_0:1: the login was rejected: the target takes only one channel
      """)
  void anSlThatCannotBeHadFailsOnlyItsOwnLoad(String lane, int channels, String words) {
    Rig rig =
        Rig.passing(
            Storage.file(
                    "targets: {port: array, luns: 1GiB, max_channels: "
                        + channels
                        + "}, mapping: one-to-one",
                    "{srp_connect: client}",
                    "{io: {name: marked, from: client, count: 9, sl: 1}}",
                    "{io: {from: client, count: 9}}",
                    "{at: 1s, expect: {io: marked, failed: 9}}",
                    "{expect: {io: io, completed: true}}",
                    "{expect: {logged: lost, count: 0}}")
                + "qos: {sl2vl: [0, "
                + lane
                + "]}");
    assertThat(rig.ending().io().get(0).problems()).singleElement().asString().contains(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1s   | link_down: 'client:1'
      1s   | target_down: array, for: 2s
      0.5s | link_down: client, for: 5s
      0.5s | link_down: client, for: 300ms
      """,
      quoteCharacter = '"')
  void itRecoversLikeAnyOtherLoad(String at, String fault) {
    Rig.passing(
        Storage.file(
            TARGET,
            "{srp_connect: client}",
            "{at: " + at + ", " + fault + "}",
            "{at: 0.6s, io: {from: client, depth: 2, duration: 1s, sl: 2, verify: true}}",
            "{at: 1min, expect: {io: io, completed: true, corrupt: 0}}"));
  }
}
