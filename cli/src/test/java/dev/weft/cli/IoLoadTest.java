package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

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

  private Path write(String sections) throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), FABRIC + sections);
  }
}
