package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code run} shows of single flows: the CSV file, hot spots, and messages. */
class FlowsTest {
  private static final String FABRIC =
      """
      defaults: {rate: 4xQDR}
      switches: {"s[1-2]": {ports: 8, rate: 4xEDR}}
      hosts: {"a[1-3]": {}, "b[1-3]": {}}
      links: ["a[1-3] -- s1", "b[1-3] -- s2", {ends: s1 -- s2, rate: 4xEDR}]
      """;

  private static final String SCENARIO =
      """
      scenario:
        - traffic: {name: hogs, from: "a[2-3]", to: b2, size: 2MB}
        - {at: 100us, traffic: {name: "=1+1, <b>", from: a1, to: b1, size: 100kB, messages: 5}}
        - {after: hogs, link_down: b3, for: 2s}
        - {traffic: {name: cut, from: a1, to: b3, size: 8}, may_fail: true}
      """;

  @TempDir private Path folder;

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), text);
  }

  @Test
  void eachFlowIsARow() throws IOException {
    Path flows = folder.resolve("flows.csv");
    Weft.ok("run", write(FABRIC + SCENARIO), "--flows", flows);
    List<CSVRecord> rows =
        CSVFormat.RFC4180
            .builder()
            .setHeader()
            .get()
            .parse(new StringReader(Files.readString(flows)))
            .getRecords();
    assertThat(rows)
        .extracting(
            row ->
                Stream.of(
                        "step",
                        "from",
                        "bytes",
                        "messages",
                        "status",
                        "retransmissions",
                        "congestion")
                    .map(row::get)
                    .collect(Collectors.joining("|")))
        .containsExactlyInAnyOrder(
            "hogs|a2/mlx5_0:1|2000000|1|completed|0|cause",
            "hogs|a3/mlx5_0:1|2000000|1|completed|0|cause",
            "'=1+1, <b>|a1/mlx5_0:1|500000|5|completed|0|victim",
            "cut|a1/mlx5_0:1|0|0|failed|7|");
    CSVRecord victim = rows.get(0);
    assertThat(victim.get("start_ns")).isEqualTo("100000");
    assertThat(Double.parseDouble(victim.get("gbps")))
        .isCloseTo(4e6 / (Long.parseLong(victim.get("end_ns")) - 100_000), withinPercentage(0.01));
    assertThat(rows.get(3).get("failure")).contains("the retries are used up");
  }

  @Test
  void everyReportNamesCausesAndVictims() throws IOException {
    Path file = write(FABRIC + SCENARIO);
    Path page = folder.resolve("run.html");
    assertThat(Weft.ok("run", file, "--report", page))
        .contains(
            "Hot spot s2:2 -> b2/mlx5_0:1 was congested",
            "a2/mlx5_0:1 to b2/mlx5_0:1 (hogs)",
            "victims     a1/mlx5_0:1 to b1/mlx5_0:1 (=1+1, <b>), held up at s1:4 -> s2:4");
    assertThat(Files.readString(page)).contains("Victims: a1/mlx5_0:1").doesNotContain("1, <b>");
    JsonNode link = Weft.json(Weft.ok("run", file, "--json")).at("/traffic/congestion/0");
    assertThat(link.get("cause_count").asInt()).isEqualTo(2);
    assertThat(link.at("/victims/0/held_at/from").asText()).isEqualTo("s1:4");
  }

  @Test
  void anExportPlaysTheSame() throws IOException {
    Path file = write(FABRIC + SCENARIO);
    Path copy = folder.resolve("copy.yaml");
    Weft.ok("export", file, "--to", "yaml", "-o", copy);
    assertThat(Weft.json(Weft.ok("run", copy, "--json")).get("timeline"))
        .isEqualTo(Weft.json(Weft.ok("run", file, "--json")).get("timeline"));
  }

  @Test
  void threadsChangeNoByte() throws IOException {
    Path file =
        write(
            """
        generate: {fat_tree: {radix: 8, levels: 3}}
        sm: {adaptive_routing: true, adaptive_sls: [1]}
        scenario:
          - traffic: {pattern: permutation, size: 64kB, duration: 20us, messages: 12}
          - traffic: {pattern: incast, sl: 1, from: "node[0020-0040]", size: 100kB}
          - traffic: {pattern: uniform, duration: 60us}
          - traffic: {pattern: ping-pong, messages: 5}
        """);
    Path flows = folder.resolve("flows.csv");
    String report = Weft.ok("run", file, "--json", "--threads", 1, "--flows", flows);
    String rows = Files.readString(flows);
    assertThat(rows).hasLineCount(1 + 128 + 21 + 128 + 1).contains("victim");
    assertThat(Weft.ok("run", file, "--json", "--threads", 3, "--flows", flows)).isEqualTo(report);
    assertThat(Files.readString(flows)).isEqualTo(rows);
  }

  @Test
  void itOverwritesNoInput() throws IOException {
    Path file = write(FABRIC);
    Path list = Files.writeString(folder.resolve("list.csv"), "a1 b1 1MB\n");
    for (Path input : List.of(file, list)) {
      Weft refused = Weft.run("run", file, "--traffic", list, "--flows", input);
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("would be overwritten");
    }
    assertThat(list).hasContent("a1 b1 1MB");
  }

  @Test
  void smallMessagesAreShownPrecisely() throws IOException {
    Path file = write(FABRIC + "model: {message_rate: 2000000}\n");
    JsonNode stream =
        Weft.json(
                Weft.ok(
                    "run", file, "--json", "--traffic", "flow", "--size", 2, "--duration", "2ms"))
            .get("traffic");
    assertThat(stream.get("messages_per_second").asDouble()).isCloseTo(2e6, withinPercentage(0.2));
    assertThat(stream.at("/flow_gbps/max").asDouble())
        .isCloseTo(0.032, withinPercentage(0.5))
        .isLessThan(0.032);
    assertThat(Weft.ok("run", file, "--traffic", "ping-pong", "--messages", 10))
        .contains("messages    10, or ", "ping-pong   median 2.");
  }
}
