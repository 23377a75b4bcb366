package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.api.result.Percentiles;
import dev.weft.session.question.WorkloadResults;
import dev.weft.testing.Daemon;
import dev.weft.testing.Project;
import dev.weft.testing.Tshark;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Congestion control, judged by stock OpenSM, ibccconfig, ibccquery and tshark. */
class StockCongestionTest {
  private static final Path EXAMPLE = Weft.example("congestion-control.yaml");
  private static final String INCAST =
      "traffic: {name: incast, from: 'writer[1-4]', to: store, size: %s}\n";

  @TempDir private Path folder;
  private Path file;

  /** Cabling like the example's, with LIDs that the tools can be given. */
  @BeforeEach
  void writeFabric() throws IOException {
    file =
        Files.writeString(
            folder.resolve("fabric.yaml"),
            """
    defaults: {rate: 4xDDR, mtu: 2048}
    switches: {leaf1: {ports: 8, rate: 4xQDR, lid: 20}, leaf2: {ports: 8, rate: 4xQDR, lid: 21}}
    hosts: {"client,server,writer[2-4]": {}, writer1: {lid: 11}, store: {lid: 12}}
    links: ["client,writer[1-2] -- leaf1:[1-3]", "server,store,writer[3-4] -- leaf2:[1-4]", "leaf1:8 -- leaf2:8"]
    """);
  }

  @Test
  void withTheManualsSettingsOpenSmFreesTheVictimAndWeftWouldChangeNothing() throws IOException {
    Path conf = conf(manualsSettings());
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-F", conf)) {
      assertTheVictimIsFree(fabric, 3.6);
      assertThat(openSm.log()).doesNotContain("ERR C1");
      assertThat(plannedSets(fabric, "--opensm-conf", conf)).isEmpty();
    }
  }

  @Test
  void soItDoesWithThoseOfIbccconfigsManualPage() throws IOException {
    String table =
        IntStream.range(0, 128).mapToObj(index -> "0:" + index).collect(Collectors.joining(","));
    String settings =
        manualsSettings()
                .replace("0x15", "0x1F")
                .replace("marking_rate 3", "marking_rate 1")
                .replaceFirst("ccti_timer 0 \\d+", "ccti_timer 0 150")
                .replaceFirst("cc_cct .*", "cc_cct " + table)
            + "cc_sw_cong_setting_victim_mask 0x1FFFFFFFFF\n";
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-F", conf(settings))) {
      assertTheVictimIsFree(fabric, 3);
      assertThat(openSm.log()).doesNotContain("ERR C1");
    }
  }

  @Test
  void whatIbccconfigWritesIbccqueryReads() throws IOException {
    try (ServedFabric fabric = new ServedFabric(file, folder)) {
      fabric.run("ibccconfig", "SS", 21, "0x1F", "0x1FE", "0x6", "0xF", 8, 2, "1:5", 1);
      fabric.run("ibccconfig", "SS", 21, "0x10", "0x0", "0x0", 0, 0, 0, "0:0", 4);
      fabric.run("ibccconfig", "SP", 21, 3, 1, 0, 7, 9, 11);
      fabric.run("ibccconfig", "CS", 11, 1, "0x3", 150, 1, 4, 2);
      fabric.run("ibccconfig", "CS", 11, 1, "0x2", 200, 3, 0, 0);
      fabric.run("ibccconfig", "CT", 11, 2, 0, "0:0", "1:7", "3:16383");
      assertThat(query(fabric, "CP", 21)).contains("ClassVersion=2");
      assertThat(query(fabric, "CI", 11)).contains("ControlTableCap=2");
      assertThat(query(fabric, "SS", 21))
          .contains(
              "0001fe Credit_Mask",
              "0006 Threshold=0x0f Packet_Size=8 CS_Threshold=0x02",
              "Marking_Rate=4");
      assertThat(query(fabric, "SP", 21))
          .contains(
              "Port=3 Valid=1 Control_Type=0 Threshold=0x07 Packet_Size=9 Cong_Parm_Marking_Rate=11",
              "Port=8 Valid=1 Control_Type=0 Threshold=0x0f Packet_Size=8 Cong_Parm_Marking_Rate=4");
      assertThat(query(fabric, "CS", 11))
          .contains(
              "Port_Control=0x0001",
              "SL=0 CCTI_Timer=150 CCTI_Increase=1 Trigger_Threshold=4 CCTI_Min=2 SL=1 CCTI_Timer=200 CCTI_Increase=3");
      assertThat(query(fabric, "CT", 11))
          .contains(
              "CCTI_Limit=2",
              "Entry=1 CCT_Shift=1 CCT_Multiplier=7 Entry=2 CCT_Shift=3 CCT_Multiplier=16383");
      assertThat(query(fabric, "TI", 11)).containsPattern("Timestamp=[1-9]");
      fabric.run("ibccconfig", "CK", 11, "0x5ec", 1, 0, 0);
      assertThat(fabric.tool("ibccquery", "-t", 20, "CK", 11).run().status()).isNotZero();
      assertThat(query(fabric, "-c", "0x5ec", "CK", 11))
          .containsPattern(
              "CC_Key=0x0+5ec CC_KeyProtectBit=1 CC_KeyLeasePeriod=0 CC_KeyViolations=[1-9]");
    }
  }

  @Test
  void theLogsNameTheFlowsThatWereMarked() throws IOException {
    try (ServedFabric fabric = new ServedFabric(file, folder, "--congestion-control")) {
      fabric.play(
          INCAST.formatted("8MB") + "{within: 1s, expect: {traffic: incast, completed: true}}");
      fabric.awaitLog("4 of 4 flows completed");
      assertThat(query(fabric, "CL", 21))
          .containsPattern(
              "LogType=1 .* LogEventsCounter=[1-9].* PortMap=0+4 SLID=\\d+ DLID=12 SL=0 Timestamp=[1-9]");
      assertThat(query(fabric, "CL", 21)).containsPattern("LogEventsCounter=0 .* PortMap=0+ SLID");
      assertThat(query(fabric, "CL", 11))
          .containsPattern(
              "LogType=2 .* ThresholdEventCounter=[1-9]\\d* ThresholdCongestionEventMap=0x0001 .* Local_QP_CN_Entry=64 .* Local_LID_CN=11 Remote_LID_CN_Entry=12");
    }
  }

  @Test
  void onHardwareItIsListedFirstAndWrittenOnlyWithApply() throws IOException {
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm")) {
      assertThat(plannedSets(fabric, "--congestion-control")).hasSize(2 + 3 * 7);
      fabric.weft("run", "--hardware", "--apply").run().outOrFail();
      assertThat(fabric.weft("run", "--hardware", "--congestion-control").run().outOrFail())
          .contains("congestion control would be on", "It would send 23 Sets")
          .containsPattern("CCTI_Timer +7 times, such as from 0 to 512 on .* SL 0");
      assertThat(query(fabric, "SS", 20)).contains(" Threshold=0x00");
      assertThat(
              fabric.weft("run", "--hardware", "--apply", "--congestion-control").run().outOrFail())
          .contains("congestion control is on");
      assertThat(query(fabric, "SS", 20)).contains("000e Credit_Mask", " Threshold=0x0f");
    }
  }

  @Test
  void tsharkFindsABecnForEachFecn() {
    Path capture = folder.resolve("store.pcap");
    Weft.ok(
        "run",
        file,
        "--congestion-control",
        "--traffic",
        "incast",
        "--to",
        "store",
        "--size",
        "400kB",
        "--pcap",
        capture,
        "--pcap-ports",
        "store");
    Map<String, Long> counts =
        Tshark.fields(capture, List.of("infiniband.bth.opcode", "infiniband.reserved")).stream()
            .collect(
                Collectors.groupingBy(
                    packet ->
                        packet.get("infiniband.reserved").substring(0, 2)
                            + " "
                            + packet.get("infiniband.bth.opcode"),
                    Collectors.counting()));
    long marked =
        counts.keySet().stream()
            .filter(kind -> kind.startsWith("80 "))
            .mapToLong(counts::get)
            .sum();
    assertThat(counts.keySet())
        .filteredOn(kind -> kind.startsWith("40 "))
        .containsExactlyInAnyOrder("40 17", "40 128");
    assertThat(counts.get("40 17") + counts.get("40 128")).isEqualTo(marked);
  }

  @Test
  void theFlagsOverrideTheFile() throws IOException {
    Weft off = Weft.run("run", EXAMPLE, "--no-congestion-control", "--json");
    assertThat(off.status()).isEqualTo(1);
    assertThat(Weft.json(off.out()).get("congestion_control").asBoolean(true)).isFalse();
    assertThat(Weft.ok("run", file, "--congestion-control")).contains("congestion control is on");
    assertThat(Weft.ok("run", file)).doesNotContain("congestion");
  }

  /**
   * Alone it gets 15.8 Gb/s. The four others must get equal shares of at least so many. Its rate
   * can swing, and the wall clock decides when it starts, so it runs for many swings.
   */
  private static void assertTheVictimIsFree(ServedFabric fabric, double share) {
    fabric.ask(
        testbed -> {
          testbed.traffic().keepHistory();
          return true;
        });
    fabric.play(
        INCAST.formatted("400MB")
            + """
    at: 10ms, traffic: {name: bystander, from: client, to: server, size: 1GB}
    within: 1s, expect: {traffic: bystander, slowest_flow: "> 13.5Gb/s"}
    within: 1s, expect: {traffic: incast, completed: true}
    """);
    Percentiles<BigDecimal> shares =
        fabric
            .ask(testbed -> WorkloadResults.of(testbed.traffic().report().orElseThrow()))
            .steps()
            .stream()
            .filter(step -> step.name().equals("incast"))
            .findFirst()
            .orElseThrow()
            .flowGbps();
    assertThat(shares.min().doubleValue())
        .isGreaterThan(share)
        .isGreaterThan(shares.max().doubleValue() / 1.15);
  }

  private static List<String> plannedSets(ServedFabric fabric, Object... flags) throws IOException {
    Object[] words =
        Stream.concat(Stream.of("run", "--hardware", "--json"), Stream.of(flags)).toArray();
    return Weft.json(fabric.weft(words).run().outOrFail())
        .at("/would_change/sets")
        .findValuesAsText("attribute")
        .stream()
        .filter(name -> name.contains("Congestion"))
        .toList();
  }

  /** The answer on one line, as {@code Name=value}. */
  private static String query(ServedFabric fabric, Object... arguments) {
    return fabric.run("ibccquery", arguments).replaceAll(":\\.+", "=").replaceAll("\\s+", " ");
  }

  private Path conf(String text) throws IOException {
    return Files.writeString(folder.resolve("opensm.conf"), text);
  }

  private static String manualsSettings() throws IOException {
    String page = Files.readString(Project.ROOT.resolve("docs/reference/congestion-control.md"));
    int start = page.indexOf("\ncongestion_control TRUE\n") + 1;
    return page.substring(start, page.indexOf("```", start));
  }
}
