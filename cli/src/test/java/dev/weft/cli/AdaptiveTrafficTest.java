package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What switches and receivers make of port groups. */
class AdaptiveTrafficTest {
  private static final String TREE = "generate: {fat_tree: {radix: 8, levels: 3}}\n";
  private static final String ADAPTIVE = TREE + "sm: {adaptive_routing: true}\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"write", "read", "send"})
  void aPermutationKeepsNearlyTheRateOfALoneFlow(String operation) throws IOException {
    double lone =
        traffic(TREE, "- traffic: {pattern: flow, size: 4MB, operation: " + operation + "}")
            .at("/flow_gbps/min")
            .asDouble();
    String step = "- traffic: {pattern: permutation, size: 4MB, operation: " + operation + "}";
    JsonNode adaptive = traffic(ADAPTIVE, step);

    assertThat(adaptive.at("/flow_gbps/p50").asDouble()).isGreaterThan(0.9 * lone);
    assertThat(adaptive.at("/flow_gbps/min").asDouble()).isGreaterThan(0.8 * lone);
    assertThat(adaptive.get("retransmissions").asLong()).isZero();
    assertThat(traffic(TREE, step).at("/flow_gbps/min").asDouble()).isLessThan(0.5 * lone);
  }

  @Test
  void anSlThatIsNotAdaptiveFaresAsWithStaticRoutes() throws IOException {
    String step = "- traffic: {pattern: permutation, size: 200kB, sl: %d}";
    String masked = TREE + "sm: {adaptive_routing: true, adaptive_sls: [1]}\n";
    double slowest = traffic(TREE, step.formatted(0)).at("/flow_gbps/min").asDouble();

    assertThat(traffic(masked, step.formatted(0)).at("/flow_gbps/min").asDouble())
        .isCloseTo(slowest, withinPercentage(3));
    assertThat(traffic(masked, step.formatted(1)).at("/flow_gbps/min").asDouble())
        .isGreaterThan(1.5 * slowest);
  }

  @Test
  void aSlowUplinkGetsLessOfTheTraffic() throws IOException {
    String fabric =
        """
        switches: {"leaf[1-2]": {ports: 8}}
        hosts: {"a,b": {}}
        links: ["a,b -- leaf[1-2]:1", "leaf1:7 -- leaf2:7", {ends: "leaf1:8 -- leaf2:8", rate: 1xEDR}]
        sm: {adaptive_routing: true}
        """;
    JsonNode traffic = traffic(fabric, "- traffic: {from: a, to: b, size: 16MB}");

    // In equal shares it would get twice the slow link's 25 Gb/s.
    assertThat(traffic.get("throughput_gbps").asDouble()).isGreaterThan(190);
    assertThat(traffic.get("retransmissions").asLong()).isZero();
  }

  /** Packets for the far side of each fault must be turned away one or two switches earlier. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "link_down: 'leaf05:5'|0",
        "link_down: 'core01:3'|0",
        "power_off: spine07|0",
        "link_down: 'leaf05:[5-7]'|0",
        "link_down: 'leaf05:5'|1"
      })
  void trafficGoesRoundAFaultWithoutTheManager(String fault, int level) throws IOException {
    JsonNode traffic =
        traffic(
            TREE + "sm: {adaptive_routing: true, adaptive_sls: [0]}\n",
            """
        - {at: 0s, stop_sm: node0001}
        - traffic: {pattern: permutation, size: 2MB, sl: %d, ack_timeout: 10}
        - {at: 20us, %s}
        """
                .formatted(level, fault));

    assertThat(traffic.get("flows_completed").asInt()).isEqualTo(128);
    assertThat(traffic.get("retransmissions").asLong()).isPositive();
  }

  @Test
  void nothingIsSentTowardsAKnownDeadEndAndALinkThatReturnsIsUsedAgain() throws IOException {
    JsonNode steps =
        traffic(
                ADAPTIVE,
                """
        - {at: 0s, stop_sm: node0001}
        - link_down: 'leaf05:5'
        - {at: 1ms, traffic: {name: without, pattern: shift, size: 1MB}}
        - {at: 1s, link_up: 'leaf05:5'}
        - {at: 2s, start_sm: {host: node0001, adaptive_routing: true}}
        - {at: 5s, traffic: {name: with, pattern: shift, size: 1MB}}
        """)
            .get("steps");

    assertThat(steps.findValuesAsText("retransmissions")).containsExactly("0", "0");
    assertThat(steps.at("/0/flow_gbps/min").asDouble()).isLessThan(155);
    assertThat(steps.at("/1/flow_gbps/min").asDouble()).isGreaterThan(165);
  }

  /** The repeats of reads must make way for new ones, once late responses have served after all. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "- {at: 1.0002s, link_down: 'leaf01:5'}",
        "- {at: 0s, cable_rate: {port: 'leaf01:5', rate: 1xSDR}}",
        "- {at: 0s, bit_errors: {port: 'leaf01:[5-8]', rate: 3e-8}}"
      })
  void aStreamOfReadsOutlivesLostAndLatePackets(String fault) throws IOException {
    JsonNode traffic =
        traffic(
            ADAPTIVE,
            fault
                + "\n- {at: 1s, traffic: {from: 'node00[17-20]', to: 'node000[1-4]', operation: read, messages: 40}}");

    assertThat(traffic.get("bytes_delivered").asLong()).isEqualTo(160_000_000);
  }

  @Test
  void theReportKnowsWhatAStoppedManagerLeftBehind() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("fabric.yaml"), ADAPTIVE + "scenario: [{stop_sm: node0001}]");

    assertThat(Weft.run("run", file).out())
        .contains("Routing  adaptive, as the last master left it");
    assertThat(Weft.json(Weft.run("run", file, "--json").out()).get("adaptive_routing").asBoolean())
        .isTrue();
  }

  private JsonNode traffic(String fabric, String steps) throws IOException {
    Path file =
        Files.writeString(folder.resolve("fabric.yaml"), fabric + "scenario:\n" + steps.indent(2));
    Weft result = Weft.run("run", file, "--json");
    assertThat(result.status()).as(result.err()).isZero();
    return Weft.json(result.out()).get("traffic");
  }
}
