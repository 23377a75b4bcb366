package dev.weft.topology.capture;

import static dev.weft.topology.capture.NetFiles.read;
import static dev.weft.topology.capture.NetFiles.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Captures;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealCapturesTest {
  @ParameterizedTest
  @CsvSource({
    "selene-compute.topo, 666, 4341, 12852, luna-0195/mlx5_0:1",
    "ndr-superpod.topo,    40,  582,  1114, b05-p1-dgx-05-c08/HCA-6:1",
    "qdr-fdr10.topo,        8,  144,   192, stage1/mlx4_0:1",
    "mixed-lab.topo,        2,   13,    16, r-dmz-ufm134/HCA-1:1"
  })
  void loadsAndIsWrittenBackLineForLine(
      String name, int switches, int adapters, int links, String origin) throws IOException {
    String text = Files.readString(Captures.file(name));
    Topology topology = read(text);

    assertThat(CaptureFormat.of(text)).contains(CaptureFormat.NET_FILE);
    assertThat(topology.count(NodeKind.SWITCH)).isEqualTo(switches);
    assertThat(topology.count(NodeKind.CA)).isEqualTo(adapters);
    assertThat(topology.links()).hasSize(links);
    assertThat(topology.name(topology.origin())).isEqualTo(origin);

    String written = write(topology);
    assertThat(read(written)).isEqualTo(topology);
    assertThat(recordLines(written)).isEqualTo(recordLines(text));
  }

  @ParameterizedTest
  @CsvSource({
    "plafrim.ports, 9, 125, 201, 0",
    "sdr-director.lst, 62, 3, 172, 1",
    "hdr-directors.topo, 400, 2328, 8723, 1"
  })
  void listsOfLinksAndLogsLoad(String name, int switches, int adapters, int links, int warnings) {
    FabricFile file = PlainFiles.read(Captures.file(name), Set.of());
    assertThat(file.warnings()).hasSize(warnings);
    assertThat(file.topology().count(NodeKind.SWITCH)).isEqualTo(switches);
    assertThat(file.topology().count(NodeKind.CA)).isEqualTo(adapters);
    assertThat(file.topology().links()).hasSize(links);
  }

  /** The progress lines of {@code -s} show what the list itself leaves out. */
  @Test
  void nodeGuidsAndOriginOfAPortReportAreInferred() throws IOException {
    Path capture = Captures.file("plafrim.ports");
    List<Long> shown =
        Pattern.compile("-> new [\\w ]+\\{(\\w+)}")
            .matcher(Files.readString(capture))
            .results()
            .map(found -> HexFormat.fromHexDigitsToLong(found.group(1)))
            .toList();
    Topology topology = PlainFiles.read(capture, Set.of()).topology();
    assertThat(topology.nodes()).map(Node::guid).containsExactlyInAnyOrderElementsOf(shown);
    assertThat(topology.node(topology.origin()).guid()).isEqualTo(shown.get(0));
  }

  /** Sorted, because a topology keeps the adapters of one host together. */
  private static List<String> recordLines(String text) {
    return text.lines().filter(line -> !line.isEmpty() && !line.startsWith("#")).sorted().toList();
  }
}
