package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script learns from the exit status of {@code run}, and from its {@code status}. */
class RunStatusTest {
  private static final String FABRIC =
      """
      switches: {"s[1-2]": {ports: 4}}
      hosts: {"h[1-4]": {}}
      links: ["h[1-4] -- s[1-2]:[1-2]", "s1:4 -- s2:4"]
      partitions: [{pkey: 0x7fff, full: all, ipoib: true}]
      ipoib: [{hosts: "h[1-4]", address: 10.0.0.1/24}]
      srp: {targets: [{port: h4, luns: [1GiB]}]}
      scenario:
      """;

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          heal: all            | up      | subnet up
          remove_cable: "s1:4" | partial | subnet up in part
          link_down: h4        | partial | subnet up in part
          link_down: h1, for: 1ms | up   | subnet up
          power_off: "s[1-2]"  | down    | subnet down
          stop_sm: h1          | down    | no subnet manager
          """)
  void theStatusSaysHowMuchIsUp(String step, String status, String words) throws IOException {
    Weft run = run("- {at: 1s, " + step + "}", "--json");

    assertThat(run.status()).isZero();
    assertThat(Weft.json(run.out()).get("status").asText()).isEqualTo(status);
    assertThat(run("- {at: 1s, " + step + "}").out()).contains("fabric: " + words + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          traffic: {name: w, from: h1, to: h4}    | traffic: w, flows_failed: 1
          traffic: {name: w, from: h1, to: h4}    | traffic: all, flows_failed: 1
          io: {name: w, from: h1, count: 1}       | io: w, failed: ">= 1"
          ping: {name: w, from: h1, to: h4}       | ping: w, answered: 0
          """)
  void failedWorkFailsTheRunUnlessItWasExpected(String work, String expectation)
      throws IOException {
    String before = "- srp_connect: h1\n- {at: 1s, link_down: h4}\n";
    String step = "- {at: 2s, " + work + "}\n";
    String expected = "- {at: 10min, expect: {" + expectation + "}}\n";

    Weft failed = run(before + step, "--json");
    assertThat(failed.status()).isEqualTo(1);
    JsonNode failure = Weft.json(failed.out()).at("/failed_steps/0");
    assertThat(failure.get("name").asText()).isEqualTo("w");
    assertThat(failure.get("location").asText()).endsWith("fabric.yaml:10");
    assertThat(run(before + step).out()).contains("'w' failed: " + failure.get("cause").asText());

    assertThat(run("- srp_connect: h1\n" + step).status()).isZero();
    assertThat(run(before + step + expected).status()).isZero();
    assertThat(run(before + step.replace("at: 2s", "at: 2s, may_fail: true")).status()).isZero();
    assertThat(run(before + step + expected + step.replace("2s", "11min")).status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          traffic: {name: w, from: h1, to: h4, size: 1GB}           | traffic: w, flows_failed: 0
          traffic: {name: w, from: h1, to: h4, size: 1GB}           | traffic: all, flows_failed: 0
          io: {name: w, from: h1, duration: 1s, think_time: 100us} | io: w, failed: 0
          """)
  void expectingNoFailureExcusesNoLaterOne(String work, String expectation) throws IOException {
    String steps =
        "- srp_connect: h1\n- {at: 1s, %s}\n- {at: 1001ms, expect: {%s}}\n- {at: 1002ms, link_down: h4}\n";

    Weft run = run(steps.formatted(work, expectation));

    assertThat(run.out()).contains("1 expectation met", "'w' failed: ");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aSpanOverPingsFailsOnlyIfOneIsLost() throws IOException {
    String steps =
        """
        - {at: 1s, ping: {name: w, from: h1, to: h4, count: 5}}
        - {throughout: 9s, expect: {ping: w, lost: 0, rtt_max: "< 1s"}}
        """;

    assertThat(run(steps).status()).isZero();
    assertThat(run(steps + "- {at: 2500ms, link_down: h4}").out()).contains("lost is 1");
  }

  @Test
  void allTrafficIncludesEarlierStepsOfOneName() throws IOException {
    String steps =
        """
        - link_down: h4
        - traffic: {from: h1, to: h4}
        - traffic: {from: h2, to: h4}
        - {at: 5s, expect: {traffic: %s}}
        """;

    assertThat(run(steps.formatted("all, flows_failed: 2")).status()).isZero();
    assertThat(run(steps.formatted("flow, flows_failed: 1")).status()).isEqualTo(1);
  }

  @Test
  void trafficThatAFlagAskedForCounts() throws IOException {
    Weft run = run("- {at: boot, link_down: h4}", "--traffic", "shift");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("--traffic: traffic 'shift' failed: ");
  }

  private Weft run(String steps, Object... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("fabric.yaml"), FABRIC + steps);
    return Weft.run(Stream.concat(Stream.of("run", file), Stream.of(flags)).toArray());
  }
}
