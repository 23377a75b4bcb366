package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.testing.Tshark;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wireshark judges what {@code --pcap} writes. */
class PcapTest {
  private static final String FABRIC =
      """
      switches: {s1: {ports: 8}, s2: {ports: 8}}
      hosts: {"n[1-4]": {}}
      links: ["n[1-2] -- s1:[1-2]", "n[3-4] -- s2:[1-2]", "s1:8 -- s2:8"]
      scenario:
        - {at: 1s, traffic: {from: n2, to: n3, size: 9001, connect: true}}
        - {at: 2s, traffic: {from: n2, to: n4, size: 5000, operation: read, sl: 3}}
        - {at: 3s, traffic: {pattern: uniform, hosts: "n[1-2]", size: 100}}
        - {at: 4s, expect: {record: NodeRecord, from: n4, count: 6}}
      """;

  private static final List<String> FIELDS =
      Stream.concat(
              Stream.of("frame.len", "frame.time_epoch", "_ws.malformed", "_ws.col.Info"),
              Stream.of(
                      "lrh.vl",
                      "lrh.sl",
                      "lrh.slid",
                      "lrh.dlid",
                      "lrh.pktlen",
                      "bth.opcode",
                      "bth.padcnt",
                      "bth.p_key",
                      "bth.destqp",
                      "bth.a",
                      "bth.psn",
                      "reth.dmalen",
                      "aeth.syndrome.opcode",
                      "deth.q_key",
                      "mad.mgmtclass",
                      "smpdirected.hoppointer",
                      "nodedescription.nodestring",
                      "pathrecord.dlid",
                      "rmpp.segmentnumber",
                      "cm.rep.localqpn",
                      "cm.rep.startpsn")
                  .map(name -> "infiniband." + name))
          .toList();

  @TempDir private Path folder;

  @Test
  void theHeadersSayWhatWasMeant() throws IOException {
    List<Map<String, String>> packets = capture(fabric());

    assertThat(packets)
        .allSatisfy(
            packet ->
                assertThat(4 * number(packet, "lrh.pktlen") + 2)
                    .isEqualTo(Long.parseLong(packet.get("frame.len"))));
    assertThat(packets).map(packet -> new BigDecimal(packet.get("frame.time_epoch"))).isSorted();
    assertThat(having(packets, "smpdirected.hoppointer"))
        .isNotEmpty()
        .allMatch(smp -> number(smp, "lrh.vl") == 15 && number(smp, "bth.destqp") == 0);
    assertThat(values(packets, "nodedescription.nodestring")).contains("s2", "n4 mlx5_0");
    assertThat(having(packets, "rmpp.segmentnumber"))
        .anyMatch(
            segment ->
                number(segment, "rmpp.segmentnumber") == 4
                    && number(segment, "deth.q_key") == 0x8001_0000L);

    Map<String, String> path = named(packets, "SubnAdmGetResp(PathRecord)").get(0);
    Map<String, String> reply = named(packets, "ConnectReply").get(0);
    List<Map<String, String>> writes = named(packets, "RDMA Write");
    long first = number(reply, "cm.rep.startpsn");
    assertThat(writes)
        .map(
            write ->
                tuple(
                    number(write, "bth.opcode"),
                    number(write, "bth.psn") - first,
                    write.get("frame.len"),
                    number(write, "bth.padcnt"),
                    number(write, "bth.a")))
        .containsExactly(
            tuple(6L, 0L, "4138", 0L, 0L),
            tuple(7L, 1L, "4122", 0L, 0L),
            tuple(8L, 2L, "838", 3L, 1L));
    assertThat(writes)
        .allMatch(
            write ->
                number(write, "bth.destqp") == number(reply, "cm.rep.localqpn")
                    && number(write, "lrh.dlid") == number(path, "pathrecord.dlid")
                    && number(write, "bth.p_key") == 0xFFFF);
    assertThat(named(packets, "Acknowledge"))
        .singleElement()
        .matches(
            ack -> number(ack, "bth.psn") == first + 2 && number(ack, "aeth.syndrome.opcode") == 0);
    assertThat(values(packets, "reth.dmalen")).containsExactly("9001", "5000");
    assertThat(named(packets, "RDMA Read"))
        .hasSize(3)
        .allMatch(read -> number(read, "lrh.sl") == 3 && number(read, "lrh.vl") == 3);
  }

  @Test
  void chosenPortsShowBothDirectionsOfTheirCablesAlone() throws IOException {
    List<Map<String, String>> packets =
        capture(fabric(), "--pcap-ports", "n3", "--pcap-ports", "s1:8");

    assertThat(named(packets, "RDMA Write")).hasSize(2 * 3);
    assertThat(named(packets, "Acknowledge")).hasSize(2);
    assertThat(named(packets, "RDMA Read")).hasSize(3);
    assertThat(values(packets, "nodedescription.nodestring"))
        .contains("s2")
        .doesNotContain("s1", "n2 mlx5_0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sm-failover.yaml",
        "partitions.yaml",
        "unknown-mkey.yaml",
        "local-port-number.yaml",
        "ipoib-endpoints.yaml",
        "srp-port-mapping.yaml"
      })
  void noPacketOfAnExampleIsMalformed(String example) {
    assertThat(capture(Weft.example(example))).hasSizeGreaterThan(50);
  }

  @Test
  void threadsChangeNoByteAndTheFileIsPrivate() throws IOException {
    Path tree =
        Files.writeString(
            folder.resolve("tree.yaml"),
            "generate: {fat_tree: {radix: 8, levels: 3}}\nscenario: {traffic: {pattern: permutation, mtu: 256, size: 64kB}}");
    for (int threads : List.of(1, 3)) {
      Weft.ok("run", tree, "--threads", threads, "--pcap", folder.resolve(threads + ".pcap"));
    }

    assertThat(Files.mismatch(folder.resolve("1.pcap"), folder.resolve("3.pcap"))).isEqualTo(-1);
    assertThat(
            PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("1.pcap"))))
        .isEqualTo("rw-------");
  }

  /** The first fails when it is flushed at the end, and the second in mid-run. */
  @ParameterizedTest
  @ValueSource(strings = {"1kB", "10GB"})
  void aFullDiskIsAnError(String size) {
    Weft run =
        Weft.run(
            "run",
            Weft.example("first-fabric.yaml"),
            "--traffic",
            "flow",
            "--size",
            size,
            "--pcap",
            "/dev/full",
            "--pcap-ports",
            "node16");

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.err()).contains("cannot write /dev/full: No space left on device");
  }

  @Test
  void aRefusedRunLeavesNoFile() throws IOException {
    Weft run =
        Weft.run("run", fabric(), "--pcap", folder.resolve("out.pcap"), "--pcap-ports", "s3");

    assertThat(run.status()).isEqualTo(2);
    assertThat(folder.toFile().list()).containsExactly("fabric.yaml");
  }

  @Test
  void neitherACaptureNorAReportReplacesAnotherFileOfTheCommand() throws IOException {
    Path fabric = fabric();
    Path out = folder.resolve("out");
    assertThat(
            List.of(
                Weft.run("run", fabric, "--pcap", fabric),
                Weft.run("run", fabric, "--report", folder.resolve("./fabric.yaml")),
                Weft.run("check", fabric, "--report", fabric),
                Weft.run("run", fabric, "--pcap", out, "--report", out)))
        .allMatch(run -> run.status() == 2 && run.err().contains("would be overwritten"));
    assertThat(fabric).hasContent(FABRIC);
  }

  private Path fabric() throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), FABRIC);
  }

  private List<Map<String, String>> capture(Path fabric, String... flags) {
    Path file = folder.resolve("run.pcap");
    Weft.ok(Stream.concat(Stream.of("run", fabric, "--pcap", file), Stream.of(flags)).toArray());
    List<Map<String, String>> packets = Tshark.fields(file, FIELDS);
    assertThat(packets)
        .allSatisfy(
            packet ->
                assertThat(packet)
                    .containsKey("infiniband.bth.opcode")
                    .doesNotContainKey("_ws.malformed"));
    return packets;
  }

  private static List<Map<String, String>> named(List<Map<String, String>> packets, String words) {
    return packets.stream().filter(packet -> packet.get("_ws.col.Info").contains(words)).toList();
  }

  private static List<Map<String, String>> having(List<Map<String, String>> packets, String field) {
    return packets.stream().filter(packet -> packet.containsKey("infiniband." + field)).toList();
  }

  private static List<String> values(List<Map<String, String>> packets, String field) {
    return having(packets, field).stream()
        .map(packet -> packet.get("infiniband." + field))
        .toList();
  }

  private static long number(Map<String, String> packet, String field) {
    return Long.decode(packet.get("infiniband." + field));
  }
}
