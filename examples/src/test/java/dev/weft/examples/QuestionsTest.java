package dev.weft.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.Fabric;
import dev.weft.api.FabricException;
import dev.weft.api.Happening;
import dev.weft.api.RunningFabric;
import dev.weft.api.result.CheckResult;
import dev.weft.api.result.CompareResult;
import dev.weft.api.result.DiffResult;
import dev.weft.api.result.IoResult;
import dev.weft.api.result.PingResult;
import dev.weft.api.result.TraceResult;
import dev.weft.cli.output.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a program asks what the commands answer. */
class QuestionsTest {
  @Test
  void estimateALargeJob() {
    Fabric design = Fabric.parse("generate: {rail: {hosts: 8, rails: 2}}");
    try (RunningFabric fabric = design.startFast(1)) {
      fabric.inject("job: {collective: allreduce, size: 8GB}");
      fabric.settle();
      assertThat(fabric.jobs().get(0).results().get(0).busbw().doubleValue()).isBetween(45.0, 50.0);
    }
  }

  private static final String TWO_LEAVES =
      """
      switches: {"leaf[1-2]": {ports: 8}, "spine[1-2]": {ports: 8}}
      hosts: {"node[1-4]": {}}
      links:
        - node[1-2] -- leaf1:[1-2]
        - node[3-4] -- leaf2:[1-2]
        - leaf[1-2]:7 -- spine1:[1-2]
        - leaf[1-2]:8 -- spine2:[1-2]
      """;

  @TempDir private Path folder;

  @Test
  void checkAndTraceAFabricAsItChanges() {
    try (RunningFabric fabric = Fabric.parse(TWO_LEAVES).start()) {
      assertThat(fabric.check().findings()).isEmpty();
      assertThat(fabric.trace("node1", "node3").hops())
          .extracting(TraceResult.Hop::from)
          .isEqualTo(fabric.route("node1", "node3").orElseThrow());

      fabric.inject("link_down: leaf2:1");
      fabric.settle();

      assertThat(fabric.check().findings())
          .extracting(CheckResult.Finding::id)
          .contains("missing_node");
      assertThat(fabric.trace("node1", "node3").outcome()).isEqualTo("link_down");
      assertThat(fabric.timeline()).extracting(Happening::kind).contains("link_down");
      assertThatThrownBy(() -> fabric.trace("node1", "ndoe4"))
          .isInstanceOf(FabricException.class)
          .hasMessageContaining("did you mean 'node4'");
    }
  }

  @Test
  void predictFailuresWithoutCausingThem() {
    try (RunningFabric fabric = Fabric.parse(TWO_LEAVES).start()) {
      assertThat(fabric.whatIf().failures()).hasSize(4 + 8);
      assertThat(fabric.whatIf("leaf2").failures().get(0).hostsCutOff())
          .containsExactly("node3", "node4");
      assertThat(fabric.route("node1", "node3")).isPresent();
    }
  }

  @Test
  void readTheFiguresOfTrafficIoAndPings() {
    String software =
        """
      srp: {targets: {port: node4, luns: 1GiB}}
      ipoib: {hosts: "node[1-2]", address: 10.0.0.1/24}
      """;
    try (RunningFabric fabric = Fabric.parse(TWO_LEAVES + software).start()) {
      assertThat(fabric.traffic()).isEmpty();
      fabric.inject("traffic: {from: node1, to: node3, size: 4MB}");
      fabric.inject("srp_connect: node2");
      fabric.advance(Duration.ofSeconds(2));
      fabric.inject("io: {from: node2, count: 10, size: 4KiB}");
      fabric.inject("ping: {from: node1, to: node2, count: 3}");
      fabric.settle();

      assertThat(fabric.traffic().orElseThrow().bytesDelivered()).isEqualTo(4_000_000);
      assertThat(fabric.io()).extracting(IoResult::bytes).containsExactly(10 * 4096L);
      assertThat(fabric.pings()).extracting(PingResult::answered).containsExactly(3L);
    }
  }

  @Test
  void exportAndCompare() throws IOException {
    Path original = Files.writeString(folder.resolve("site.yaml"), TWO_LEAVES);
    Fabric site = Fabric.load(original);
    site.export("ibnetdiscover", folder.resolve("site.topo"));
    Fabric slower = Fabric.parse(TWO_LEAVES + "defaults: {rate: 4xEDR}");

    assertThat(site.diff(Fabric.load(folder.resolve("site.topo"))).differences()).isZero();
    assertThat(site.diff(slower).cables())
        .extracting(DiffResult.Difference::change)
        .hasSize(8)
        .containsOnly("rate");
    assertThatThrownBy(() -> site.export("dot", original))
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("would be overwritten");
    assertThat(original).hasContent(TWO_LEAVES);
  }

  @Test
  void theAnswersAreThoseOfTheCommands() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("site.yaml"), TWO_LEAVES + "scenario: {link_down: leaf1:7}");
    StringWriter answers = new StringWriter();
    try (RunningFabric fabric = Fabric.load(file).start()) {
      fabric.settle();
      Json.indented(fabric.check(), answers);
      Json.line(fabric.whatIf(), answers);
    }

    assertThat(answers.toString())
        .contains("missing_link")
        .isEqualTo(
            InProcess.weft("check", file, "--json").out()
                + InProcess.weft("what-if", file, "--json").out());
  }

  @Test
  void designsAreCompared(@TempDir Path folder) throws IOException {
    List<Path> files =
        List.of(
            Files.writeString(
                folder.resolve("tree.yaml"), "generate: {fat_tree: {radix: 8, hosts: 12}}"));
    CompareResult result =
        Fabric.compare(files, "traffic: {pattern: shift, size: 200kB}", 2, "oversubscription=1,3");
    assertThat(result.rows()).extracting(CompareResult.Row::cables).containsExactly(24, 16);
    assertThat(result.rows().get(1).relative()).isLessThan(new BigDecimal("0.5"));
    assertThatThrownBy(() -> Fabric.compare(files, "", 1))
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("no job or traffic step");
  }
}
