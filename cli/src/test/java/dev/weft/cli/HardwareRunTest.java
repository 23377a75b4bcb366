package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.management.mad.Mad;
import dev.weft.session.spec.SpecReader;
import dev.weft.testing.Captures;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code run} and {@code export} with {@code --hardware}, judged by the stock tools. */
class HardwareRunTest {
  @TempDir private Path folder;

  @Test
  void aTreeComesUpWithTheTablesThatItHasInSimulation() throws IOException {
    Path tree = OnIbsim.tree(8, folder);
    Weft.ok("run", tree, "--dump", folder.resolve("simulated"));
    try (OnIbsim fabric = new OnIbsim(tree, folder)) {
      bringUp(fabric, "node0001", "node0128", "--dump", folder.resolve("real"));
    }
    assertThat(folder.resolve("real/opensm.fdbs"))
        .hasSameTextualContentAs(folder.resolve("simulated/opensm.fdbs"));
    Ibdmchk.assertSound(folder.resolve("real"));
  }

  @Test
  void aRealClusterComesUpAndIsExportedAsIbnetdiscoverSeesIt() throws IOException {
    try (OnIbsim fabric = new OnIbsim(Captures.file("qdr-fdr10.topo"), folder)) {
      bringUp(fabric, "stage1", "stage114");
      assertExportIsAsDiscovered(fabric);
    }
  }

  @Test
  void soIsAnOddFabricWithoutLids() throws IOException {
    Path yaml =
        Files.writeString(
            folder.resolve("odd.yaml"),
            """
            switches: {s: {ports: 8, enhanced_port0: false}, t: {ports: 4, rate: 4xFDR10}}
            hosts: {a: {ports: 2}, b: {ports: 2, rate: 1xDDR}, c: {description: "same; (name)"}}
            links: ["a:1 -- s:1", "a:2 -- t:1", "b:2 -- s:2", "s:3 -- s:4", "s:8 -- t:4", "c -- t:2"]
            """);
    Weft.ok("export", yaml, "--to", "ibnetdiscover", "-o", folder.resolve("odd.topo"));
    try (OnIbsim fabric = new OnIbsim(folder.resolve("odd.topo"), folder)) {
      assertExportIsAsDiscovered(fabric);
    }
  }

  @Test
  void withoutApplyOnlyGetsAreSent() throws IOException {
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder)) {
      Runnable look =
          () ->
              assertThat(fabric.weft("run").run().outOrFail())
                  .contains("nothing was written", "0 of 48 active", "--apply would change:")
                  .containsPattern("Lid +36 times, such as from 0 to 1 on \"node0001")
                  .containsPattern("Forwarding table +20 times, such as 36 routes");
      assertThat(fabric.methodsDuring(look)).containsOnly(Mad.GET);
      assertThat(folder.resolve("weft")).doesNotExist();

      assertThat(fabric.methodsDuring(() -> fabric.weft("run", "--apply").run().outOrFail()))
          .contains(Mad.SET);

      assertThat(fabric.weft("run").run().outOrFail())
          .contains("48 of 48 active", "would change nothing");
      JsonNode rerouted =
          Weft.json(fabric.weft("run", "--json", "--routing", "minhop").run().outOrFail());
      assertThat(rerouted.at("/would_change/fields")).isEmpty();
      assertThat(rerouted.at("/would_change/tables")).isNotEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"node0016", "node0001"})
  void whileOpenSmIsMasterNothingIsWritten(String openSmHost) throws IOException {
    Path settings = Files.writeString(folder.resolve("sm.yaml"), "sm: {priority: 15}");
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder);
        Daemon openSm = fabric.openSm(openSmHost)) {
      Runnable attempt =
          () -> {
            Command.Result result = fabric.weft("run", "--apply", settings).run();
            assertThat(result.err()).contains("nothing was changed", openSmHost, "master");
            assertThat(result.status()).isEqualTo(3);
          };
      // OpenSM's answer to our question is among them.
      assertThat(fabric.methodsDuring(attempt)).containsOnly(Mad.GET, 0x81);
      assertThat(fabric.weft("run").run().err())
          .contains("--apply will not write while", openSmHost);
      assertThat(openSm.log()).doesNotContain("STANDBY");
    }
  }

  @Test
  void lidsOutliveARestartOfTheFabricAndOpenSmsCanBeCarriedOver() throws IOException {
    Path tree = OnIbsim.tree(4, folder);
    Path state = folder.resolve("guid2lid");
    Map<String, Integer> lids;
    try (OnIbsim fabric = new OnIbsim(tree, folder)) {
      fabric
          .tool("opensm", "--once", "-f", "stdout")
          .env("OSM_CACHE_DIR", folder)
          .run()
          .outOrFail();
      lids = fabric.lids();
    }
    try (OnIbsim fabric = new OnIbsim(tree, folder)) {
      fabric.console("Unlink \"%s\"", fabric.id("node0002"));
      fabric
          .weft(
              "run",
              "--apply",
              "--state",
              state,
              Files.writeString(folder.resolve("sm.yaml"), "sm:"))
          .run()
          .outOrFail();
    }
    try (OnIbsim fabric = new OnIbsim(tree, folder)) {
      fabric
          .weft("run", "--apply", "--state", state)
          .env("SIM_HOST", fabric.id("node0009"))
          .run()
          .outOrFail();
      assertThat(fabric.lids()).isEqualTo(lids).doesNotContainValue(0);
    }
  }

  @Test
  void ofSeveralManagersInAFileTheOneOnThisHostApplies() throws IOException {
    Path file = folder.resolve("site.yaml");
    Files.writeString(
        file, "import: tree.topo\nsm: [{host: node0002}, {host: node0001, routing: updn, lmc: 1}]");
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder)) {
      fabric.console("Error \"%s\" 100", fabric.id("node0016"));

      Command.Result result = fabric.weft("run", "--apply", file).run();

      assertThat(result.status()).isEqualTo(1);
      assertThat(result.out()).contains("subnet up in part", "updn", "50 LIDs");
      assertThat(result.err()).containsPattern("\"leaf08\" .* port 2: the node beyond is silent");
      assertThat(fabric.weft("run", file).env("SIM_HOST", fabric.id("node0003")).run().err())
          .contains("none is on node0003");
    }
  }

  @Test
  void aMissingDeviceOrLibraryGivesExit3() throws IOException {
    try (OnIbsim fabric = new OnIbsim(OnIbsim.tree(4, folder), folder)) {
      Command.Result noPort = fabric.weft("run", "-P", 2).run();
      assertThat(noPort.err()).contains("port 2 on ibsim0", "this machine has ibsim0:1 (up)");
      Command.Result noLibrary =
          fabric.weft("run").env("WEFT_UMAD_LIBRARY", folder.resolve("libnone.so")).run();
      assertThat(noLibrary.err())
          .contains("libnone.so", "Correct WEFT_UMAD_LIBRARY")
          .hasLineCount(1);
      assertThat(List.of(noPort.status(), noLibrary.status())).containsOnly(3);
      fabric
          .weft("run")
          .env("WEFT_UMAD_LIBRARY", Peers.library("libibumad.so.3"))
          .run()
          .outOrFail();
    }
  }

  private static void bringUp(OnIbsim fabric, String from, String to, Object... flags)
      throws IOException {
    Object[] arguments = Stream.concat(Stream.of("--apply", "--json"), Stream.of(flags)).toArray();
    JsonNode report = Weft.json(fabric.weft("run", arguments).run().outOrFail());

    int links = fabric.topology().links().size();
    assertThat(report.get("problems")).isEmpty();
    assertThat(report.get("active_links").asInt()).isEqualTo(links);
    assertThat(fabric.activeLinks()).isEqualTo(links);
    Map<String, Integer> lids = fabric.lids();
    assertThat(fabric.run("ibtracert", lids.get(from), lids.get(to)))
        .containsPattern("To ca .*\"" + to + " ");
  }

  private void assertExportIsAsDiscovered(OnIbsim fabric) throws IOException {
    Path file = folder.resolve("exported.yaml");
    Runnable export = () -> fabric.weft("export", "--to", "yaml", "-o", file).run().outOrFail();
    assertThat(fabric.methodsDuring(export)).containsOnly(Mad.GET);

    assertThat(facts(new SpecReader(warning -> {}).readFile(file).topology()))
        .isEqualTo(facts(fabric.discover()));
  }

  /** All that ibnetdiscover shows, in an order that does not depend on the order of discovery. */
  private static List<String> facts(Topology topology) {
    Function<PortRef, String> end =
        port -> topology.name(port) + topology.node(port).endPort(port.port());
    Stream<String> links =
        topology.links().stream()
            .map(
                link ->
                    Stream.of(link.a(), link.b()).map(end).sorted().toList() + " " + link.rate());
    Stream<String> nodes =
        topology.nodes().stream()
            .map(
                n ->
                    List.of(
                            n.kind(),
                            n.name(),
                            n.description(),
                            n.guid(),
                            n.systemImageGuid(),
                            n.vendorId(),
                            n.deviceId(),
                            n.portCount(),
                            n.enhancedPort0())
                        .toString());
    return Stream.concat(Stream.concat(nodes, links), Stream.of(topology.name(topology.origin())))
        .sorted()
        .toList();
  }
}
