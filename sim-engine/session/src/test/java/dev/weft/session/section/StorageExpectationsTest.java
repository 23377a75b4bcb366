package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.topology.input.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An expectation does not hold for want of anything to look at. */
class StorageExpectationsTest {
  private static final String SECTION = "targets: {port: array, luns: 1GiB}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      client                           | 1s | failed: 0            | it has done nothing yet
      client                           | 1s | completed: false     | it has done nothing yet
      client                           | 1000001us | failed: 0     | it has done nothing yet
      client                           | 2s | corrupt: 0           | no read has been verified
      client, verify: true, reads: 100% | 2s | corrupt: 0          | no read has been verified
      client, verify: true, reads: 100% | 2s | completed: true     | nothing was verified
      admin                            | 2s | completed: true      | admin has no disk
      admin                            | 2s | latency_max: '< 1s'  | there is no latency_max yet
      admin                            | 2s | iops: '< 10'         | there is no iops yet
      admin                            | 2s | throughput: '< 1Gb/s' | there is no throughput yet
      """)
  void aLoadWithoutTheFigureMeetsNoBound(String load, String at, String keys, String actual) {
    assertThat(
            onlyFailure(
                Storage.add(""),
                "{at: 1s, io: {count: 4, from: " + load + "}}",
                "{at: " + at + ", expect: {io: io, " + keys + "}}"))
        .contains(actual);
  }

  @Test
  void aWaitForNoFailureLastsAsLongAsTheLoad() {
    assertThat(
            onlyFailure(
                Storage.add(""),
                "{at: 1s, io: {duration: 2s, think_time: 10ms, from: client}}",
                "{within: 1min, expect: {io: io, failed: 0}}",
                "{at: 2s, power_off: array}"))
        .startsWith("failed is ");
  }

  @Test
  void aSpanMayBeginWithItsLoad() {
    assertThat(
            onlyFailure(
                Storage.add(""),
                "{at: 1s, io: {duration: 1s, think_time: 10ms, verify: true, from: client}}",
                "{throughout: 2s, expect: {io: io, failed: 0, corrupt: 0}}",
                "{throughout: 2s, expect: {io: io, ios: '< 5'}}"))
        .contains("ios is ");
  }

  @Test
  void noDisksMeansThatALoginHasFailed() {
    String none = "{expect: {disks: 0, from: client}}";
    String refused = Storage.add("id_ext=99");

    assertThat(onlyFailure(none)).isEqualTo("no srp_connect has been tried there");
    assertThat(onlyFailure(Storage.add(""), none)).isEqualTo("there are 1 such disks");
    assertThat(onlyFailure(refused, none, "{expect: {disks: 0, from: client, state: failing}}"))
        .isEqualTo("there is no such disk in any state");
    assertThatThrownBy(() -> onlyFailure(refused, "{expect: {disks: 0, from: client, to: admin}}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'admin' has no SRP target");
  }

  @ParameterizedTest
  @CsvSource({
    "writes_intact, no load with verify has written or verified anything",
    "endpoints_agree, no IPoIB interface has an endpoint"
  })
  void anInvariantWithNothingToCheckFailsOnlyByName(String name, String actual) {
    assertThat(
            onlyFailure(
                Storage.add(""),
                "{io: {from: client, reads: 0%, count: 4}}",
                "{at: 1s, expect: {invariants: all}}",
                "{expect: {invariants: " + name + "}}"))
        .isEqualTo(actual);
  }

  private static String onlyFailure(String... steps) {
    return assertThat(Rig.play(Storage.file(SECTION, steps)).ending().failures())
        .extracting(Verdict::actual)
        .singleElement()
        .actual();
  }
}
