package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.console.ConsoleLine;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steps that wait for others, or for a settled fabric. */
class AfterTest {
  private static final String STAR =
      """
      switches: {hub: {ports: 8}}
      hosts: {"h[1-4]": {}}
      links: ["h[1-4] -- hub"]
      ipoib: {hosts: "h[1-2]", address: 10.1.0.1/24}
      scenario:
      """;

  private static Rig play(String... steps) {
    return Rig.play(STAR + "- " + String.join("\n- ", steps));
  }

  private static long timeNs(Rig rig, String text) {
    return rig.timeline().stream()
        .filter(line -> line.contains(text))
        .map(line -> Long.parseLong(line.split(" ")[0]))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aStepStartsWhenThoseThatItNamesHaveEnded() {
    Rig rig =
        play(
            "{after: [short, long], delay: 5us, traffic: {name: next, from: h1, to: h2}}",
            "{link_down: h4, for: 1ms}",
            "{at: 1ms, traffic: {name: short, from: h1, to: h2}}",
            "traffic: {name: long, from: h3, to: h4, size: 4MB}",
            "{after: next, expect: {traffic: next, completed: true}}");
    long startNs = timeNs(rig, "long: 1 of 1") + 5_000;
    assertThat(timeNs(rig, "traffic starts: next")).isEqualTo(startNs);
    assertThat(timeNs(rig, "link down: h4")).isEqualTo(startNs);
    assertThat(timeNs(rig, "link up: h4")).isEqualTo(startNs + 1_000_000);
    assertThat(rig.ending().verdicts()).singleElement().matches(Verdict::passed);
  }

  @Test
  void pingsMulticastsAndFailedTrafficEndToo() {
    Rig rig =
        play(
            "{at: 1s, ping: {name: p, from: h1, to: h2, count: 3, interval: 1s}}",
            "{after: p, join_multicast: {hosts: h2, group: 239.1.1.1}}",
            "{after: settled, multicast: {from: h1, group: 239.1.1.1}}",
            "{after: 239.1.1.1, link_down: h3}",
            "traffic: {from: h1, to: h3}",
            "{after: flow, expect: {traffic: flow, flows_failed: 1}}");
    assertThat(timeNs(rig, "h2 joins") - timeNs(rig, "pings"))
        .isBetween(2_000_000_000L, 2_001_000_000L);
    assertThat(timeNs(rig, "link down")).isGreaterThan(timeNs(rig, "sends to"));
    assertThat(rig.ending().verdicts()).singleElement().matches(Verdict::passed);
  }

  @Test
  void settledWaitsForTheStepsAboveAndTheManagersAnswer() {
    Rig rig =
        play(
            "{at: 10s, reboot: h2}",
            "{after: settled, expect: {reachable: true}}",
            "{after: settled, delay: 1s, reboot: h3}",
            "{after: settled, expect: {port: h3, state: active}}");
    assertThat(rig.ending().verdicts()).hasSize(2).allMatch(Verdict::passed);
    assertThat(timeNs(rig, "as expected") - timeNs(rig, "reboot: h2"))
        .isBetween(3_000_000_000L, 4_500_000_000L);
  }

  @Test
  void stepsThatCanNeverStartFailWithTheCause() {
    Rig rig =
        play(
            "link_flap: {port: h4, times: 130, period: 1s}",
            "{after: settled, traffic: {from: h1, to: h2}}",
            "{after: flow, expect: {reachable: true}}",
            "{after: settled, reboot: h2}");
    assertThat(rig.ending().failures())
        .hasSize(3)
        .allMatch(verdict -> verdict.actual().contains("did not settle in 2 minutes"));
    assertThat(rig.ending().traffic()).isEmpty();
  }

  @Test
  void aLongChainNeedsNoDeepStack() {
    String chain =
        IntStream.range(0, 5_000)
            .mapToObj(
                i -> "- {after: t%d, traffic: {name: t%d, from: h1, to: h2}}\n".formatted(i + 1, i))
            .collect(Collectors.joining());
    assertThat(
            Rig.steps(
                Rig.spec(STAR + chain + "- {at: 0s, traffic: {name: t5000, pattern: shift}}")))
        .hasSize(5_001);
  }

  @Test
  void theConsoleWaitsForAStepOfTheFile() {
    try (SimulatedSession session = Rig.boot(Rig.spec(STAR + "- {at: 1s, traffic: shift}"))) {
      session.start();
      assertThatThrownBy(
              () ->
                  session.obey(
                      new ConsoleLine("{traffic: shift, for: 1s}", Location.of("console"))))
          .hasMessageContaining("takes no 'for'");
      session.obey(
          new ConsoleLine("{after: shift, delay: 1s, traffic: shift}", Location.of("console")));
      assertThat(session.nowNs()).isBetween(2_000_000_000L, 2_001_000_000L);
      assertThat(session.<Boolean>read(testbed -> testbed.traffic().isRunning("shift"))).isTrue();
      session.obey(
          new ConsoleLine(
              "{after: shift, expect: {traffic: all, flows_completed: 8}}",
              Location.of("console")));
      assertThat(session.settle()).isEmpty();
    }
  }

  @Test
  void cablesMayChangeWhereTheOrderIsSureOrDoesNotMatter() {
    Rig rig =
        play(
            "traffic: {name: a, from: h1, to: h2}",
            "{at: 1us, remove_cable: h4}",
            "{after: a, remove_cable: h3}",
            "{after: settled, add_cable: h3 -- hub}",
            "{after: settled, traffic: shift}");
    assertThat(rig.ending().traffic().orElseThrow().total().completed()).isEqualTo(1 + 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      traffic: shift; {after: shfit, reboot: h2} | is named 'shfit'
      {after: shift, traffic: shift} | can never start
      {after: incast, traffic: shift}; {after: shift, traffic: incast} | can never start
      {after: shift, reboot: h2}; {after: settled, traffic: shift} | can never start
      traffic: shift; traffic: shift; {after: shift, reboot: h2} | are both named 'shift'
      traffic: shift; {at: 1s, after: shift, reboot: h2} | not both
      {delay: 1s, reboot: h2} | 'delay' needs 'after'
      {after: [], reboot: h2} | needs the name of a step
      traffic: {name: settled, pattern: shift}; {after: settled, reboot: h2} | another name
      traffic: shift; {after: shift, remove_cable: h2}; {at: 1s, link_down: h2} | may run before or after
      traffic: shift; {after: shift, traffic: incast}; {at: 1s, remove_cable: h2} | may run before or after
      {at: 720h, traffic: shift}; {after: shift, delay: 1h, traffic: incast}; {after: incast, reboot: h2} | 30 days
      """)
  void badInputIsRefusedBeforeAnythingRuns(String steps, String cause) {
    assertThatThrownBy(() -> Rig.steps(Rig.spec(STAR + "- " + steps.replace("; ", "\n- "))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }
}
