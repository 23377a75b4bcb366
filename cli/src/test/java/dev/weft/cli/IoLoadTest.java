package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Tshark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands show of I/O loads and of the targets that they use. */
class IoLoadTest {
  private static final String FABRIC =
      """
      switches: {s: {ports: 4}}
      hosts: {a: {guid: 0x20}, b: {guid: 0x30}}
      links: [a -- s:1, b -- s:2]
      """;

  @TempDir private Path folder;

  @Test
  void everyPacketOfALoadTravelsOnItsSlBothWays() throws IOException {
    Path capture = folder.resolve("io.pcap");
    Weft.ok(
        "run",
        write(
            """
        srp: {targets: {port: b, luns: 1GiB}}
        scenario:
          - srp_connect: a
          - {at: 1s, io: {from: a, count: 20, reads: 50%, size: 16KiB, sl: 5}}
        """),
        "--pcap",
        capture);
    List<Map<String, String>> packets =
        Tshark.fields(
            capture,
            List.of(
                "frame.time_relative",
                "infiniband.lrh.sl",
                "infiniband.lrh.slid",
                "infiniband.bth.opcode"));
    // The opcodes below 32 are those of reliable connections.
    List<Map<String, String>> ofLoad =
        packets.stream()
            .filter(
                packet ->
                    Double.parseDouble(packet.get("frame.time_relative")) > 0.9
                        && Integer.decode(packet.get("infiniband.bth.opcode")) < 32)
            .toList();
    assertThat(ofLoad)
        .hasSizeGreaterThan(100)
        .allMatch(packet -> Integer.decode(packet.get("infiniband.lrh.sl")) == 5);
    assertThat(ofLoad.stream().map(packet -> packet.get("infiniband.lrh.slid")).distinct())
        .hasSize(2);
  }

  @Test
  void theSummaryAndTheJsonListAPause() throws IOException {
    Path file =
        write(
            """
     srp: {targets: {port: b, luns: 1GiB}}
     scenario:
       - srp_connect: a
       - {at: 1s, target_down: b}
       - {at: 2s, io: {from: a, count: 1}, may_fail: true}
     """);
    assertThat(Weft.ok("run", file))
        .contains(
            "at 2.000 s for 14 s and NOT RESUMED, a to b.0: the path from a/mlx5_0:1 to b/mlx5_0:1 was lost");
    JsonNode pause = Weft.json(Weft.ok("run", file, "--json")).at("/io/0/pauses/0");
    assertThat(pause.fieldNames())
        .toIterable()
        .containsExactly("host", "volume", "start_ns", "duration_ns", "resumed", "cause", "text");
    assertThat(pause.get("start_ns").asLong()).isEqualTo(2_000_000_000L);
    assertThat(pause.get("cause").asText()).isEqualTo("path_lost");
  }

  @Test
  void aNodeGuidInAnAccessListIsWarnedOfAndItsRefusalExplained() throws IOException {
    Weft result =
        Weft.run(
            "srp",
            "connect",
            "--on",
            "a",
            write("srp: {targets: {port: b, luns: 1GiB, allow: 0x20}, mapping: all}"));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err())
        .contains(
            "fabric.yaml:4: no port has GUID 0x0000000000000020",
            "the node GUID of a/mlx5_0, whose ports have 0x0000000000000021",
            "and id 0x00000000000000000000000000000021, and the target allows 0x20");
  }

  @Test
  void aMalformedGidIsRefused() throws IOException {
    Weft result =
        Weft.run("run", write("srp: {targets: {port: b, luns: 1GiB, allow: 'fe80:0:21'}}"));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("'fe80:0:21' is not a GID");
  }

  private Path write(String sections) throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), FABRIC + sections);
  }
}
