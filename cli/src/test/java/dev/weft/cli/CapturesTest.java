package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.session.spec.FileFormat;
import dev.weft.testing.Captures;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real clusters, from their captures. */
class CapturesTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "selene-compute.topo, 666, 4341, 12852",
    "ndr-superpod.topo,    40,  582,  1114",
    "qdr-fdr10.topo,        8,  144,   192",
    "mixed-lab.topo,        2,   13,    16"
  })
  void eachComesUpAndSurvivesExport(String name, int switches, int cas, int links)
      throws IOException {
    Path capture = Captures.file(name);

    JsonNode report = Weft.json(Weft.ok("run", capture, "--json"));

    assertThat(counts(report)).containsExactly(switches, cas, links, links);
    Path yaml = folder.resolve("exported.yaml");
    Path topo = folder.resolve("exported.topo");
    Weft.ok("export", capture, "--to", "yaml", "-o", yaml);
    Weft.ok("export", yaml, "--to", "ibnetdiscover", "-o", topo);
    assertThat(
            Stream.of(yaml, topo)
                .map(file -> unordered(read(file)).equals(unordered(read(capture)))))
        .containsOnly(true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ndr-superpod.topo", "qdr-fdr10.topo", "mixed-lab.topo"})
  void eachKeepsItsLidsAndSatisfiesIbdmchk(String name) throws IOException {
    Path capture = Captures.file(name);

    Weft.ok("run", capture, "--dump", folder);

    String dumped = Files.readString(folder.resolve("opensm-subnet.lst"));
    Topology topology = read(capture);
    for (Link link : topology.links()) {
      Node node = topology.node(link.b());
      assertThat(dumped)
          .contains(
              "{%s} LID:%04X".formatted(node.description(), node.endPort(link.b().port()).lid()));
    }
    Ibdmchk.assertSound(folder);
  }

  @Test
  void aPuttyLogComesUpUnedited() throws IOException {
    Weft run = Weft.run("run", Captures.file("hdr-directors.topo"), "--json");

    assertThat(run.status()).isZero();
    assertThat(run.err()).hasLineCount(1).contains("PuTTY");
    assertThat(counts(Weft.json(run.out()))).containsExactly(400, 2328, 8723, 8723);
  }

  private static Stream<Integer> counts(JsonNode report) {
    return Stream.of("switches", "cas", "links", "active_links")
        .map(key -> report.get(key).asInt());
  }

  private static Topology read(Path file) {
    return PlainFiles.read(file, FileFormat.SECTIONS).topology();
  }

  /** An export lists the nodes by name, whatever order they had. */
  private static List<Object> unordered(Topology topology) {
    return List.of(
        Set.copyOf(topology.nodes()),
        topology.name(topology.origin()),
        topology.links().stream()
            .map(
                link ->
                    Set.of(
                        topology.name(link.a()),
                        topology.name(link.b()),
                        link.rateLabel(),
                        link.mtu()))
            .collect(Collectors.toSet()));
  }
}
