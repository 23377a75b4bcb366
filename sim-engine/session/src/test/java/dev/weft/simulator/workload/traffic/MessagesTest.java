package dev.weft.simulator.workload.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.topology.input.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams of messages, timed loads and ping-pongs, against what can be worked out by hand. */
class MessagesTest {
  private static final String STAR =
      """
      defaults: {rate: 4xEDR}
      model: {host_latency: 1us, switch_latency: 200ns, message_rate: 2000000}
      switches: {hub: {ports: 8}}
      hosts: {"h[1-4]": {}}
      links: ["h[1-4] -- hub"]
      """;

  private static FlowFigures play(String keys) {
    return ArithmeticTest.playAsWritten(STAR, "traffic: {" + keys + "}").total();
  }

  @ParameterizedTest
  @ValueSource(strings = {"write", "send", "read"})
  void smallMessagesGoAtTheHostsRate(String operation) {
    FlowFigures stream = play("from: h1, to: h2, size: 2, messages: 5000, operation: " + operation);
    assertThat(stream.messages()).isEqualTo(5000);
    assertThat(stream.bytes()).isEqualTo(10_000);
    assertThat((double) stream.messagesPerSecond()).isCloseTo(2e6, withinPercentage(0.5));
    assertThat((double) stream.flowKbps().max()).isCloseTo(32_000, withinPercentage(0.5));
  }

  @ParameterizedTest
  @CsvSource({"128, 1", "129, 2", "384, 3"})
  void noMoreThan128ArePosted(int messages, int rounds) {
    String slow = STAR.replace("1us", "1ms").replace("2000000", "100000000");
    FlowFigures stream =
        ArithmeticTest.playAsWritten(
                slow, "traffic: {from: h1, to: h2, size: 2, messages: " + messages + "}")
            .total();
    assertThat(stream.durationNs() / 1e6).isCloseTo(2.0 * rounds - 1, within(0.1));
  }

  @Test
  void whicheverLimitComesFirstEndsAStream() {
    String stream = "from: h1, to: h2, size: 2, duration: 1ms";
    assertThat(play(stream).messages()).isCloseTo(2000 + 128L, within(10L));
    assertThat(play(stream + ", messages: 50").messages()).isEqualTo(50);
    FlowFigures bulk = play("from: h1, to: h2, duration: 1ms, messages: 1000");
    assertThat(bulk.completed()).isEqualTo(1);
    assertThat(bulk.messages()).isEqualTo(12 + 4);
    assertThat(bulk.gbps()).isCloseTo(99, within(1.0));
  }

  @Test
  void eachFlowOfAPatternRepeats() {
    assertThat(play("pattern: all-to-all, size: 1kB, messages: 10").bytes()).isEqualTo(12 * 10_000);
  }

  @Test
  void aUniformLoadLastsItsTime() {
    FlowFigures load = play("pattern: uniform, load: 40%, duration: 2ms");
    assertThat(load.completed()).isEqualTo(4);
    assertThat(load.durationNs()).isCloseTo(2_000_000L, withinPercentage(1));
    assertThat(load.gbps()).isCloseTo(4 * 40 * 4096.0 / 4130, withinPercentage(3));
    assertThat(load.messages()).isEqualTo(load.packets());
    assertThat(play("pattern: uniform, size: 8kB, duration: 2ms").bytes()).isEqualTo(32_000);
  }

  /**
   * Each way has two hosts, a switch, an adapter, two cables and 3 ns of bytes. A completion takes
   * 125 ns.
   */
  @ParameterizedTest
  @CsvSource({
    "write, false, 2353",
    "send, false, 2478",
    "read, false, 3831",
    "write, true, 2353",
    "send, true, 2478"
  })
  void aPingPongIsTheSumOfItsParts(String operation, boolean connects, long nanos) {
    FlowFigures pings =
        play(
            "pattern: ping-pong, from: h1, to: h2, operation: %s, connect: %s"
                .formatted(operation, connects));
    assertThat(pings.messages()).isEqualTo(1000);
    assertThat(pings.bytes()).isEqualTo(2000);
    assertThat(pings.pingPongNs().p50()).isCloseTo(nanos, within(3L));
  }

  @Test
  void aPingPongWaitsBehindOtherTraffic() {
    Rig.passing(
        STAR
            + """
        scenario:
          - traffic: {pattern: ping-pong, name: idle, from: h1, to: h2, messages: 20}
          - {at: 1ms, traffic: {from: "h[3-4]", to: h2, duration: 500us}}
          - traffic: {pattern: ping-pong, name: loaded, from: h1, to: h2, duration: 400us}
          - {at: 1s, expect: {traffic: idle, ping_pong_max: "< 2360ns", messages: 20}}
          - expect: {traffic: loaded, ping_pong_p50: "> 2450ns", messages_per_second: "> 100000"}
        """);
  }

  @ParameterizedTest
  @CsvSource({
    "write, link_down: h2",
    "send, power_off: h2",
    "read, power_off: h2",
    "write, power_off: h1",
    "'send, connect: true', power_off: h2"
  })
  void aPingPongThatIsCutOffFailsAndMeetsNoBound(String operation, String fault) {
    for (int atNs = 300_000; atNs < 305_000; atNs += 1250) {
      ScenarioOutcome ending =
          Rig.play(
                  STAR
                      + """
          scenario:
            - traffic: {pattern: ping-pong, from: h1, to: h2, operation: %s}
            - {at: %dns, %s}
            - {at: 2s, expect: {traffic: ping-pong, ping_pong_max: "< 1s"}}
          """
                          .formatted(operation, atNs, fault))
              .ending();
      assertThat(ending.traffic().orElseThrow().total().failed()).isEqualTo(1);
      assertThat(ending.failures())
          .singleElement()
          .extracting(Verdict::actual)
          .asString()
          .contains("did not complete");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      pattern: allreduce, messages: 2 | 'messages' does not go with the pattern allreduce
      pattern: uniform, messages: 2 | 'messages' does not go with the pattern uniform
      pattern: all-to-all, duration: 1ms | 'duration' does not go with the pattern all-to-all
      pattern: ping-pong, size: 3GiB | at most 2GiB
      pattern: ping-pong, hosts: h1 | 'hosts' does not go with the pattern ping-pong
      pattern: shift, messages: 0 | from 1 to
      pattern: shift, size: 1TB, messages: 1000000 | 10^18 bytes
      """)
  void badInputIsRefused(String keys, String cause) {
    assertThatThrownBy(() -> play(keys))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }
}
