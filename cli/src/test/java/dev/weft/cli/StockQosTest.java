package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.qos.Qos;
import dev.weft.management.qos.QosSection;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.PlainFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The QoS settings, judged by stock OpenSM and smpquery. */
class StockQosTest {
  private static final String CABLING =
      """
      switches: {s: {ports: 4, enhanced_port0: true}, t: {ports: 4, enhanced_port0: false}}
      hosts: {admin: {}, a: {lid: 3}}
      routers: {r: {ports: 1}}
      links: ["admin -- s:1", "a,r -- t:[1-2]", "s:4 -- t:4"]
      """;

  /** As in opensm.conf. There are more lanes and more entries than the devices have. */
  private static final String OPTIONS =
      """
      qos_sl2vl 0,1,2,3,4,5,6,7,8,9,10,15,12,13,14,7
      qos_vlarb_high 2:16,0:0,9:4
      qos_vlarb_low 0:64,1:192,2:0,3:3,4:4,5:5,6:6,7:7,8:8,9:9,10:10,11:11,12:12,13:13,14:14
      qos_high_limit 6
      head_of_queue_lifetime 0x11
      leaf_head_of_queue_lifetime 0xf
      """;

  /** A directed route and a port, for each port that has lanes. */
  private static final List<String> PORTS =
      List.of(
          "0 1",
          "0,1 0",
          "0,1 1",
          "0,1 4",
          "0,1,4 1",
          "0,1,4 2",
          "0,1,4 4",
          "0,1,4,1 1",
          "0,1,4,2 1");

  @TempDir private Path folder;
  private Path file;

  @BeforeEach
  void writeFabric() throws IOException {
    file =
        Files.writeString(
            folder.resolve("fabric.yaml"),
            CABLING + "qos:\n" + OPTIONS.replace(" ", ": ").indent(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"FALSE", "TRUE"})
  void tablesAndLimitsAreThoseOfOpenSm(String optimized) throws IOException {
    List<String> ours;
    try (ServedFabric fabric = new ServedFabric(file, folder)) {
      ours = state(fabric::tool);
      assertNoPathIsOnTheDroppedLevel(fabric);
    }
    assertThat(ours)
        .allMatch(text -> text.contains("| 0| 1| 2|15| 4| 5| 6| 7|") && text.contains("0xC0"));

    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-F", conf("use_optimized_slvl " + optimized))) {
      assertThat(ours).containsExactlyElementsOf(state(fabric::tool));
      assertNoPathIsOnTheDroppedLevel(fabric);
      assertThat(openSm.terminate()).isZero();
    }
  }

  @Test
  void onIbsimTheRehearsalShowsTheChangesAndTheTablesAreThoseOfOpenSm() throws IOException {
    Path net = folder.resolve("fabric.topo");
    Weft.ok(
        "export",
        Files.writeString(folder.resolve("cabling.yaml"), CABLING),
        "--to",
        "ibnetdiscover",
        "-o",
        net);
    try (OnIbsim ours = new OnIbsim(net, folder);
        OnIbsim theirs = new OnIbsim(net, folder)) {
      List<String> untouched = state(ours::tool);
      assertThat(ours.weft("run", file).run().outOrFail())
          .containsPattern(
              "SLtoVL +\\d+ times, such as from 0x0123456789abcde7 to 0x01234567012f4567")
          .containsPattern("VLArbitration +\\d+ times, such as from 0:0 to 0:64 on .* low entry 0")
          .containsPattern("VLHighLimit +\\d+ times, such as from 0 to 6");
      assertThat(state(ours::tool)).isEqualTo(untouched);

      ours.weft("run", file, "--apply").run().outOrFail();
      theirs.tool("opensm", "--once", "-f", "stdout", "-F", conf("")).run().outOrFail();

      assertThat(state(ours::tool))
          .isNotEqualTo(untouched)
          .containsExactlyElementsOf(state(theirs::tool));
      // ibsim accepts a VLHighLimit and does not keep it.
      assertThat(ours.weft("run", file).run().outOrFail())
          .containsPattern("would change:\n +VLHighLimit.*\nIt would send");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "qos_high_limit 255|qos_vlarb_high 0:100|qos_vlarb_low 1:50",
        "qos_max_vls 8|qos_vlarb_low 0:2,1:2,2:2,3:2,4:2,5:2,6:2,7:2|qos_sl2vl 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
        "qos_high_limit 300|qos_vlarb_high 15:7,1:260|qos_sl2vl 0,17,2,3,0,0,0,0,0,0,0,0,0,0,0,0,5",
        "qos_max_vls 0|qos_high_limit -1|qos_vlarb_high (null)|qos_sl2vl 0,1,1|qos_ca_sl2vl 0,2,3|qos_rtr_high_limit 9|qos_swe_vlarb_low 1:32|qos_sw0_vlarb_high 0:9"
      })
  void oddOptionsGiveTheTablesOfOpenSm(String options) throws IOException {
    String conf = "qos TRUE\n" + options.replace('|', '\n') + "\n";
    Files.writeString(file, CABLING + "qos:\n" + conf.replace(" ", ": ").indent(2));
    assertSameUnderOpenSm(
        fabric -> state(fabric::tool),
        "-F",
        Files.writeString(folder.resolve("opensm.conf"), conf));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TRUE", "FALSE"})
  void aPartitionsServiceLevelCountsWithQosOnly(String hasQos) throws IOException {
    Path partitions =
        Files.writeString(
            folder.resolve("partitions.conf"),
            """
            Default=0x7fff, ipoib, sl=2 : ALL=full ;
            plain=1, sl=3 : ALL=full ;
            again=2, sl=4 : ALL=full ; again : ;
            dropped=3, sl=5 : ALL=full ;
            odd=4, ipoib, sl=16, scope=0, mtu=5 rate=7, defmember :
              mgid=fe80::1
              ALL=full ;
            """);
    String conf = "qos " + hasQos + "\nqos_swe_sl2vl 0,1,2,3,4,15\n";
    Files.writeString(
        file, CABLING + "partitions: partitions.conf\nqos:\n" + conf.replace(" ", ": ").indent(2));
    List<String> levels =
        assertSameUnderOpenSm(
            fabric ->
                Stream.concat(
                        Stream.of("0xffff", "0x8001", "0x8002", "0x8003", "0x8004")
                            .map(
                                key ->
                                    fabric.run(
                                        "saquery", "PR", "--slid", 1, "--dlid", 3, "--pkey", key)),
                        Stream.of("0xffff", "0x8004")
                            .map(key -> fabric.run("saquery", "MCMR", "--pkey", key)))
                    .map(
                        text ->
                            text.lines()
                                .map(String::strip)
                                .filter(line -> line.matches("(?i)(sl|mtu)\\..*"))
                                .toList()
                                .toString())
                    .toList(),
            "-P",
            partitions,
            "-F",
            Files.writeString(folder.resolve("opensm.conf"), conf));
    assertThat(levels.get(0)).contains(hasQos.equals("TRUE") ? ".0x2," : ".0x0,");
  }

  private List<String> assertSameUnderOpenSm(
      Function<ServedFabric, List<String>> look, Object... flags) throws IOException {
    List<String> ours;
    try (ServedFabric fabric = new ServedFabric(file, folder)) {
      ours = look.apply(fabric);
    }
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm(flags)) {
      assertThat(ours).containsExactlyElementsOf(look.apply(fabric));
      assertThat(openSm.terminate()).isZero();
    }
    return ours;
  }

  @Test
  void anExportKeepsTheSection() throws IOException {
    Path exported = folder.resolve("exported.yaml");
    Weft.ok("export", file, "--to", "yaml", "-o", exported);

    assertThat(qosIn(exported)).isPresent().isEqualTo(qosIn(file));
  }

  private static void assertNoPathIsOnTheDroppedLevel(ServedFabric fabric) {
    IntFunction<String> pathsOn =
        level ->
            fabric.tool("saquery", "PR", "--slid", 1, "--dlid", 3, "--sl", level).run().outOrFail();
    assertThat(pathsOn.apply(10)).contains("PathRecord dump");
    assertThat(pathsOn.apply(11)).isEmpty();
  }

  private static Optional<Qos> qosIn(Path path) {
    return QosSection.read(PlainFiles.read(path, Set.of(QosSection.NAME)).sections());
  }

  private Path conf(String more) throws IOException {
    return Files.writeString(folder.resolve("opensm.conf"), "qos TRUE\n" + OPTIONS + more + "\n");
  }

  /** OpenSM also gives a router a lifetime, which only switches have in the model. */
  private static List<String> state(BiFunction<String, Object[], Command> tools) {
    List<String> state = new ArrayList<>();
    for (String port : PORTS) {
      UnaryOperator<String> query =
          what -> tools.apply("smpquery", ("-D " + what + " " + port).split(" ")).run().outOrFail();
      String fields =
          port.startsWith("0,1,4,2 ")
              ? "(VLHighLimit|OperVLs).*"
              : "(VLHighLimit|OperVLs|HoqLife).*";
      state.add(
          query.apply("sl2vl")
              + query.apply("vlarb")
              + query.apply("portinfo").lines().filter(line -> line.matches(fields)).toList());
    }
    return state;
  }
}
