package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Captures;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.Guids;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stock diagnostics on a fabric that our own manager runs. */
class StockToolsTest {
  private static final String FABRIC =
      """
      defaults: {rate: 4xEDR}
      switches:
        leaf1: {ports: 8, lid: 11}
        leaf2: {ports: 8, lid: 12, enhanced_port0: false}
        spine: {ports: 8, lid: 13}
      hosts:
        a: {hcas: {mlx5_0: {lid: 1, guid: 0xa00}}}
        b: {hcas: {mlx5_0: {lid: 2, guid: 0xb00}}}
        spare: {hcas: {mlx5_0: {lid: 3}}}
        io:
          hcas:
            mlx5_0: {ports: 2}
            mlx5_1: {}
      links:
        - a -- leaf1:1
        - b -- leaf2:1
        - spare -- leaf2:4
        - io/mlx5_0:2 -- leaf1:2
        - ends: io/mlx5_1 -- leaf2:2
          rate: 1xSDR
        - leaf[1-2]:8 -- spine:[1-2]
      """;

  @TempDir private static Path folder;
  private static ServedFabric fabric;

  @BeforeAll
  static void serve() throws IOException {
    fabric = new ServedFabric(Files.writeString(folder.resolve("lab.yaml"), FABRIC), folder);
  }

  @AfterAll
  static void stop() throws IOException {
    fabric.close();
  }

  @Test
  void ibstatShowsEveryAdapterAndPortOfItsHost() {
    assertThat(run("ibstat"))
        .containsSubsequence(
            "CA 'mlx5_0'",
            "Node GUID: 0x0000000000000a00",
            "State: Active",
            "Rate: 100",
            "Base lid: 1 ",
            "SM lid: 1 ",
            "Port GUID: 0x0000000000000a01",
            "Link layer: InfiniBand");
    assertThat(on("io", "ibstat"))
        .containsSubsequence(
            "CA 'mlx5_0'",
            "Number of ports: 2",
            "Port 1: State: Down Physical state: Polling",
            "Port 2: State: Active",
            "CA 'mlx5_1'",
            "Rate: 2.5");
    assertThat(on("leaf2", "ibstat"))
        .containsSubsequence("Switch 'leaf2'", "Port 0:", "Base lid: 12");
  }

  @ParameterizedTest
  @CsvSource({
    "b, b mlx5_0",
    "H-0000000000000b00, b mlx5_0",
    "io mlx5_1, io mlx5_1",
    "io/mlx5_1:1, io mlx5_1",
    "io, io mlx5_0",
    "spine, spine"
  })
  void simHostChoosesWhereAToolRuns(String host, String description) {
    assertThat(on(host, "smpquery", "-D", "nodedesc", 0)).endsWith(":" + description + " ");
  }

  @Test
  void toolsChooseAPortAsOnHardware() {
    assertThat(on("io", "smpquery", "-D", "nodeinfo", 0)).contains("LocalPort:2");
    assertThat(on("io/mlx5_0:1", "smpquery", "-D", "nodeinfo", 0)).contains("LocalPort:1");
    assertThat(on("io", "smpquery", "-C", "mlx5_1", "-D", "nodedesc", "0,1")).contains("leaf2");
    assertThat(fabric.tool("smpquery", "-C", "mlx5_1", "-D", "nodedesc", 0).run().status())
        .isNotZero();
    Command.Result lost = fabric.tool("ibstat").env("SIM_HOST", "spar").run();
    assertThat(lost.err()).contains("SIM_HOST", "'spare'?");
    assertThat(lost.status()).isEqualTo(2);
  }

  @Test
  void iblinkinfoShowsRatesAndPeers() {
    assertThat(run("iblinkinfo"))
        .contains(
            "11 8[ ] ==( 4X 25.78125 Gbps Active/ LinkUp)==> 13 1[ ] \"spine\"",
            "12 2[ ] ==( 1X 2.5 Gbps Active/ LinkUp)",
            "13 3[ ] ==( Down/ Polling)");
  }

  @Test
  void routesAreReadBackAndTraced() {
    assertThat(run("ibroute", 13))
        .contains(
            "0x0001 001 : (Channel Adapter",
            "0x0002 002 : (Channel Adapter",
            "0x000d 000 : (Switch");
    assertThat(run("dump_fts").split("0x0002 00", -1)).hasSize(1 + 3);
    assertThat(run("ibtracert", 1, 2))
        .containsSubsequence("\"a mlx5_0\"", "\"leaf1\"", "\"spine\"", "\"leaf2\"", "\"b mlx5_0\"");
  }

  @Test
  void theScriptsAmongTheToolsFindWhatTheyCall() {
    assertThat(run("ibswitches")).contains("\"leaf1\"", "\"spine\"").doesNotContain("mlx5_0");
    assertThat(run("ibhosts")).contains("\"b mlx5_0\"").doesNotContain("leaf1");
    assertThat(run("ibnodes")).contains("\"b mlx5_0\"", "\"spine\"");
    assertThat(run("ibrouters")).isBlank();
    assertThat(run("dump_lfts")).contains("0x0002 002 : (Channel Adapter");
    assertThat(run("dump_mfts")).contains("Multicast mlids");
    String leaf = Guids.format(Guids.forName("leaf1"));
    assertThat(run("ibfindnodesusing", "-R", leaf, 8)).contains("b mlx5_0");
    assertThat(fabric.tool("ibidsverify", "-R").run().err()).isEmpty();
    assertThat(fabric.tool("ibstatus", "-h").run().out()).contains("Usage:  ibstatus");
  }

  @Test
  void smpqueryAndSminfoReadAttributes() {
    assertThat(run("smpquery", "portinfo", 2))
        .contains(" Lid:2 ", "SMLid:1 ", "LinkState:Active", "LinkSpeedExtActive:25.78125 Gbps");
    assertThat(run("smpquery", "switchinfo", 13)).contains("LinearFdbCap:49152", "LinearFdbTop:13");
    assertThat(run("smpquery", "pkeys", 2)).contains("0: 0xffff 0x0000", "128 pkeys capacity");
    assertThat(on("b", "sminfo")).contains("sm lid 1 sm guid 0xa01", "SMINFO_MASTER");
  }

  @Test
  void aLostRequestIsRetriedAndEndsInATimeoutNotice() {
    Command.Result result = fabric.tool("smpquery", "-e", "-t", 800, "nodedesc", 99).run();
    assertThat(result.err()).contains("retry 1");
    assertThat(result.status()).isNotZero();
  }

  @Test
  void ibpingIsAnsweredByItsServerAndCounted() throws IOException {
    assertThat(run("ibping", "-c", 1, "-t", 100, 2)).contains("1 packets transmitted, 0 received");
    try (Daemon server = fabric.tool("ibping", "-S").env("SIM_HOST", "b").start()) {
      awaitOutput(" 1 received", "ibping", "-f", "-c", 1, 2);
      run("perfquery", "-R", 12, 1);
      assertThat(run("ibping", "-f", "-c", 50, 2)).contains("50 packets transmitted, 50 received");
      assertThat(server.log()).isEmpty();
    }
    assertThat(run("perfquery", 12, 1)).contains("PortXmitPkts:50 ", "PortRcvData:3600 ");
    assertThat(run("perfquery", "-x", 12, 1)).contains("PortRcvPkts:50 ");
  }

  /** The fabric has no periodic sweep in this time, so only traps make the link Active again. */
  @Test
  void ibportstateChangesALinkAndIbqueryerrorsCountsItsDrops() {
    run("ibportstate", 12, 4, "disable");
    assertThat(run("ibportstate", 12, 4, "query"))
        .contains("LinkState:Down", "PhysLinkState:Disabled");
    assertThat(on("spare", "ibstat")).contains("State: Down");
    run("ibportstate", 12, 4, "enable");
    awaitLink("4X 25.78125 Gbps");

    run("ibportstate", 12, 4, "width", 1);
    run("ibportstate", 12, 4, "reset");
    awaitLink("1X 25.78125 Gbps");

    run("ibportstate", 12, 4, "speed", 3, "espeed", 30, "fdr10", 0);
    run("ibportstate", 12, 4, "reset");
    awaitLink("1X 5.0 Gbps");

    assertThat(plain(fabric.tool("ibqueryerrors", "--skip-sl").run().out()))
        .contains("port 4: [LinkDownedCounter == 3 ", "8 nodes checked, 2 bad");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ndr-superpod.topo", "qdr-fdr10.topo", "mixed-lab.topo"})
  void ibnetdiscoverGivesACaptureBack(String name) throws IOException {
    assertDiscoveredAsItIs(Captures.file(name));
  }

  @Test
  void ibnetdiscoverGivesItsOwnOutputBack() throws IOException {
    Path captured = Files.writeString(folder.resolve("lab.topo"), fabric.run("ibnetdiscover"));
    assertThat(facts(captured))
        .hasSize(fabric.topology().nodes().size() + fabric.topology().links().size());
    assertDiscoveredAsItIs(captured);
  }

  private static void assertDiscoveredAsItIs(Path capture) throws IOException {
    try (ServedFabric replayed = new ServedFabric(capture, folder)) {
      Path again = Files.writeString(folder.resolve("again.topo"), replayed.run("ibnetdiscover"));
      assertThat(facts(again)).containsExactlyInAnyOrderElementsOf(facts(capture));
    }
  }

  /** Nodes and links in terms that do not depend on the order of discovery. */
  private static List<String> facts(Path capture) {
    Topology topology = PlainFiles.read(capture, Set.of()).topology();
    Function<PortRef, String> end = port -> topology.node(port).guid() + ":" + port.port();
    return Stream.concat(
            topology.nodes().stream()
                .map(
                    node ->
                        List.of(
                                node.kind(),
                                node.guid(),
                                node.description(),
                                node.deviceId(),
                                node.endPorts())
                            .toString()),
            topology.links().stream()
                .map(
                    link ->
                        Stream.of(link.a(), link.b()).map(end).sorted().toList()
                            + " "
                            + link.rate()))
        .toList();
  }

  private static void awaitLink(String rate) {
    awaitOutput("12 4[ ] ==( " + rate + " Active/ LinkUp)", "iblinkinfo");
  }

  private static void awaitOutput(String text, String tool, Object... arguments) {
    Instant deadline = Instant.now().plusSeconds(60);
    while (!run(tool, arguments).contains(text)) {
      assertThat(Instant.now()).as("waiting for '%s' from %s", text, tool).isBefore(deadline);
    }
  }

  private static String run(String tool, Object... arguments) {
    return plain(fabric.run(tool, arguments));
  }

  private static String on(String host, String tool, Object... arguments) {
    return plain(fabric.tool(tool, arguments).env("SIM_HOST", host).run().outOrFail());
  }

  /** Without the dots and spaces that line columns up. */
  private static String plain(String output) {
    return output.replaceAll(":\\.+", ":").replaceAll("\\s+", " ");
  }
}
