package dev.weft.topology.file;

import static dev.weft.topology.file.Fabrics.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.PlainFiles;
import dev.weft.topology.Node;
import dev.weft.topology.capture.NetFileWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rate, MTU and LMC of the nodes that a file adds. */
class NewNodesTest {
  private static final String ADDED =
      "switches: {annex: {ports: 4}}\nhosts: {fresh: {}}\nlinks: [fresh -- annex]\n";

  @TempDir Path folder;

  @Test
  void theNearestFileThatStatesADefaultDecides() throws IOException {
    write(
        "inner.yaml",
        """
        defaults: {rate: 4xNDR, mtu: 2048, lmc: 1}
        switches: {s: {ports: 4}}
        hosts: {"old[1-2]": {rate: 4xEDR, mtu: 4096}}
        links: ["old[1-2] -- s"]
        """);
    write("middle.yaml", "import: inner.yaml\ndefaults: {lmc: 2}");
    FabricFile fabric = read("import: middle.yaml\n" + ADDED);

    assertThat(settings(fabric, "fresh/mlx5_0")).isEqualTo("4xNDR 2048 2");
    assertThat(settings(fabric, "old1/mlx5_0")).isEqualTo("4xEDR 4096 1");
    assertThat(Fabrics.links(fabric)).contains("annex:1 fresh/mlx5_0:1 4xNDR 2048");
  }

  @Test
  void inACaptureTheyAreLikeMostOfTheirKind() throws IOException {
    StringWriter capture = new StringWriter();
    NetFileWriter.write(
        Fabrics.read(
                """
                switches: {"s[1-2]": {ports: 8, rate: 4xNDR}}
                hosts: {slow: {rate: 4xEDR}, "n[1-3]": {rate: 2xNDR, lmc: 1}}
                links: ["slow,n[1-3] -- s1", s1 -- s2]
                """)
            .topology(),
        capture);
    write("site.topo", capture.toString());
    FabricFile fabric = read("import: site.topo\n" + ADDED);

    assertThat(settings(fabric, "annex")).isEqualTo("4xNDR 4096 0");
    assertThat(settings(fabric, "fresh/mlx5_0")).isEqualTo("2xNDR 4096 1");
  }

  @Test
  void theyAreLikeGeneratedOnes() throws IOException {
    FabricFile fabric = read("generate: {torus: {dims: 2, rate: 4xXDR, mtu: 1024}}\n" + ADDED);
    assertThat(settings(fabric, "fresh/mlx5_0")).isEqualTo("4xXDR 1024 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          defaults: {mtu: 5}                | 5 is OpenSM's code for 4096
          hosts: {a: {mtu: 0x4}}            | 4 is OpenSM's code for 2048
          generate: {torus: {mtu: 1}}       | 1 is OpenSM's code for 256
          links: [{ends: a -- b, rate: 16}] | 16 is OpenSM's code for 4xEDR
          """)
  void aCodeOfOpenSmIsExplained(String yaml, String cause) {
    assertThatThrownBy(() -> Fabrics.read(yaml)).hasMessageContaining(cause);
  }

  private static String settings(FabricFile fabric, String name) {
    Node node = node(fabric, name);
    return node.rate() + " " + node.mtu() + " " + node.endPort(1).lmc();
  }

  private FabricFile read(String yaml) throws IOException {
    return PlainFiles.read(write("outer.yaml", yaml), Set.of());
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
