package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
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

/** Each figure of the model moves the results by what arithmetic says. */
class ModelTest {
  private static final String FABRIC =
      """
      switches: {"s[1-2]": {ports: 8}}
      hosts: {"a,b,c": {}}
      links: ["a,c -- s1:[1-2]", "b -- s2:1", "s1:8 -- s2:8"]
      """;

  /** The payload rate of a 4xHDR link, with 26 bytes on each packet of 4,096. */
  private static final double WIRE_GBPS = 200.0 * 4096 / 4122;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ideal|375",
        "calibrated|1025",
        "{base: ideal, switch_latency: 1us}|2175",
        "{base: ideal, nodes: {s2: {switch_latency: 300ns}}}|575",
        "{base: ideal, nodes: {b: {adapter_latency: 150ns}}}|425",
        "{base: ideal, links: {'s2:8': {cable_length: 1km}}}|5350",
        "{base: ideal, cable_length: 1m, switch_latency: 20ns}|155"
      })
  void aPacketTakesTheTimeOfItsCablesAndDevices(String model, long nanos) throws IOException {
    assertThat(traffic(model, "from: a, to: b, size: 4").at("/latency_ns/max").asLong())
        .isCloseTo(nanos + 2, within(1L));
  }

  @Test
  void aHostsLatencyComesBeforeTheWire() throws IOException {
    String flow = "from: a, to: b, size: 4";
    long ideal = traffic("ideal", flow).at("/completion_ns/max").asLong();

    assertThat(
            traffic("{base: ideal, nodes: {a: {host_latency: 5us}}}", flow)
                .at("/completion_ns/max")
                .asLong())
        .isEqualTo(ideal + 5000);
    assertThat(
            traffic("{base: ideal, nodes: {b: {host_latency: 5us}}}", flow)
                .at("/completion_ns/max")
                .asLong())
        .isEqualTo(ideal);
  }

  @Test
  void aReadPaysTheLatencyOfBothHosts() throws IOException {
    String read = "from: a, to: b, size: 4, operation: read";

    assertThat(traffic("{base: ideal, host_latency: 5us}", read).at("/completion_ns/max").asLong())
        .isEqualTo(traffic("ideal", read).at("/completion_ns/max").asLong() + 10_000);
  }

  @ParameterizedTest
  @CsvSource({"a,write", "b,write", "a,read", "b,read"})
  void aHostsBandwidthLimitsBothDirections(String host, String operation) throws IOException {
    JsonNode traffic =
        traffic(
            "{nodes: {%s: {host_bandwidth: 64Gb/s}}}".formatted(host),
            "from: a, to: b, size: 16MB, operation: " + operation);

    assertThat(traffic.get("throughput_gbps").asDouble()).isCloseTo(64, withinPercentage(1));
    // Only a slow receiver holds up the fabric.
    assertThat(traffic.get("stalled_links").isEmpty()).isEqualTo(host.equals("a"));
  }

  @Test
  void aLongCableRunsShortOfCreditsUnlessItsBuffersGrow() throws IOException {
    String cable = "links: {'s1:8': {cable_length: %s}}";
    String flow = "from: a, to: b, size: 32MB";

    assertThat(gbps("{" + cable.formatted("100m") + "}", flow))
        .isCloseTo(WIRE_GBPS, withinPercentage(1));
    // 15 whole packets fit, and a credit returns after 2 x 10.425 us and a packet's time.
    assertThat(gbps("{buffer_size: 64KiB, " + cable.formatted("2km") + "}", flow))
        .isCloseTo(15 * 4096 * 8 / 21_100.0, withinPercentage(2));
    assertThat(gbps("{buffer_size: 1MB, " + cable.formatted("2km") + "}", flow))
        .isCloseTo(WIRE_GBPS, withinPercentage(2));
  }

  @Test
  void bitErrorsAreCountedAndCostThroughput() throws IOException {
    // 1 packet in 303 is hit, on one link of the three.
    JsonNode run =
        run(
                "{links: {'s1:8': {bit_error_rate: 1e-7}}}",
                """
        - traffic: {from: a, to: b, size: 256MB, ack_timeout: 6}
        - {at: 1s, expect: {counter: PortRcvErrors, port: "s2:8", value: "> 170"}}
        - expect: {counter: PortRcvErrors, port: "s2:8", value: "< 270"}
        - expect: {counter: SymbolErrorCounter, port: "s2:8", value: "> 170"}
        - expect: {counter: PortRcvErrors, port: b, value: 0}
        """)
            .get("traffic");

    assertThat(run.get("bytes_delivered").asLong()).isEqualTo(256_000_000);
    assertThat(run.get("retransmissions").asLong()).isGreaterThan(170 * 10);
    assertThat(run.get("throughput_gbps").asDouble()).isBetween(0.7 * WIRE_GBPS, 0.97 * WIRE_GBPS);
  }

  @ParameterizedTest
  @CsvSource({"agent_time: 1ms,10", "mad_time: 1ms,10", "routing_slowdown: 101,100"})
  void slowerFirmwareAndSoftwareLengthenASweep(String setting, int leastMillis) throws IOException {
    long usualNs = run("calibrated", "[]").at("/managers/0/last_sweep/duration_ns").asLong();

    assertThat(
            run("{" + setting + "}", "[]").at("/managers/0/last_sweep/duration_ns").asLong()
                - usualNs)
        .isGreaterThanOrEqualTo(leastMillis * 1_000_000L);
  }

  @Test
  void aLinkTrainsForItsTime() throws IOException {
    JsonNode run =
        run(
            "{training_time: 1s, boot_time: 3s}",
            """
        - {at: 0s, link_down: b, for: 1ms}
        - {at: 1s, expect: {port: b, state: Down}}
        - {within: 3s, expect: {port: b, state: Active}}
        """);

    assertThat(run.get("active_links").asInt()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "perfect|not one of calibrated, ideal",
        "{host_latency: 1}|a time with its unit",
        "{cable_length: 30}|such as 30m",
        "{message_rate: 2.8m}|such as 2.8M",
        "{bit_error_rate: 1e12}|from 0 to 0.001",
        "{switch_latency: 1ns}|is not between 20ns and 100us",
        "{training_time: 1s}|at least three times",
        "{nodes: {s1: {host_latency: 1us}}}|has no effect on s1",
        "{nodes: {a: {cable_length: 1m}}}|unknown key",
        "{nodes: {z: {}}}|'z'",
        "{links: {'s1:5': {cable_length: 1m}}}|has no cable",
        "{links: {s1 -- s2: {cable_length: 1m}}}|by the port at one of its ends"
      })
  void aMistakeIsNamed(String model, String cause) throws IOException {
    Weft result = Weft.run("run", write(model, "[]"));

    assertThat(result.err()).contains("fabric.yaml:4", cause);
    assertThat(result.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anExportKeepsTheModel(boolean isAnonymous) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("site.yaml"),
            FABRIC
                + "model: {nodes: {'a,b,c': {host_latency: 3us}, 's[1-2]': {switch_latency: 2us}}, links: {'s1,s2': {cable_length: 70m}}}");
    Path copy =
        Files.writeString(
            folder.resolve("copy.yaml"),
            isAnonymous
                ? Weft.ok("export", file, "--to", "yaml", "--anonymize")
                : Weft.ok("export", file, "--to", "yaml"));

    assertThat(
            Weft.json(Weft.ok("run", copy, "--traffic", "all-to-all", "--size", "4", "--json"))
                .at("/traffic/completion_ns/max"))
        .isEqualTo(
            Weft.json(Weft.ok("run", file, "--traffic", "all-to-all", "--size", "4", "--json"))
                .at("/traffic/completion_ns/max"));
  }

  @Test
  void aStallCountsThoughItEndsWithTheLastAcknowledgement() throws IOException {
    JsonNode run =
        run(
            "calibrated",
            """
        - {bit_errors: {port: a, rate: 1e-3}, for: 1ms}
        - traffic: {from: a, to: b, size: 4kB}
        """);

    assertThat(run.at("/traffic/steps/0/longest_gap_ns").asLong()).isGreaterThan(67_000_000);
  }

  @Test
  void aSlowReceiverIsAHotSpot() throws IOException {
    JsonNode spot =
        traffic("{nodes: {b: {host_bandwidth: 20Gb/s}}}", "from: 'a,c', to: b, size: 2MB")
            .at("/congestion/0");

    assertThat(spot.get("to").asText()).startsWith("b/");
    assertThat(spot.get("causes")).hasSize(2);
  }

  @Test
  void aFabricHasNotSettledUntilItsStandbyHasTakenOver() throws IOException {
    Weft.ok(
        "run",
        Files.writeString(
            folder.resolve("standby.yaml"),
            FABRIC
                + """
            sm: [{host: a, priority: 10}, {host: b}]
            scenario: [{stop_sm: a}, {after: settled, expect: {master: b}}]
            """));
  }

  private double gbps(String model, String keys) throws IOException {
    return traffic(model, keys).get("throughput_gbps").asDouble();
  }

  private JsonNode traffic(String model, String keys) throws IOException {
    return run(model, "- traffic: {" + keys + "}").get("traffic");
  }

  private JsonNode run(String model, String steps) throws IOException {
    return Weft.json(Weft.ok("run", write(model, steps), "--json"));
  }

  private Path write(String model, String steps) throws IOException {
    return Files.writeString(
        folder.resolve("fabric.yaml"),
        FABRIC + "model: " + model + "\nscenario:\n" + steps.indent(2));
  }
}
