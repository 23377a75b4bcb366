package dev.weft.topology.capture;

import static dev.weft.topology.capture.NetFiles.links;
import static dev.weft.topology.capture.NetFiles.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.Ibsim;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IbsimNetFilesTest {
  static final String NET =
      """
      Switch 8 "edge"
      [1] "left"[2]
      [2] "right" w=3 s=3
      [3] "edge"[4] w=12 s=7 e=3
      [4] "edge"[3] w=8 s=4 e=7
      [5] "far"[1] w=16 s=2

      Hca 2 "left"
      [2] "edge"[1]

      hcaguids+0x20
      Hca 1 "right" # in the second rack
      [1] "edge"[2] w=1 s=7

      width=17
      speed=3
      switchguid=0x700
      Switch 4 "far"
      [1] "edge"[5]
      """;

  private final List<String> warnings = new ArrayList<>();

  @TempDir Path folder;

  @Test
  void readsNamesRatesAndGuids() {
    Topology topology = read(NET);

    assertThat(links(topology))
        .containsExactly(
            "edge:1 left/mlx5_0:2 4xSDR",
            "edge:2 right/mlx5_0:1 1xDDR",
            "edge:3 edge:4 12xEDR",
            "edge:5 far:1 2xDDR");
    assertThat(topology.nodes())
        .map(Node::guid)
        .containsExactly(0x200000L, 0x700L, 0x100000L, 0x100020L);
    assertThat(topology.name(topology.origin())).isEqualTo("edge:0");
  }

  @Test
  void ibsimMakesTheSameFabricOfIt() throws IOException {
    Topology ours = read(NET);

    try (Ibsim ibsim = Ibsim.start(Files.writeString(folder.resolve("net"), NET))) {
      Topology theirs = read(ibsim.run("ibnetdiscover"));

      assertThat(NetFiles.cablesByGuid(theirs)).isEqualTo(NetFiles.cablesByGuid(ours));
      assertThat(theirs.nodes())
          .map(Node::description)
          .containsExactlyInAnyOrder(
              ours.nodes().stream().map(Node::description).toArray(String[]::new));
      assertThat(theirs.node(theirs.origin()).guid()).isEqualTo(ours.node(ours.origin()).guid());
    }
  }

  @Test
  void cablesListedAtOneEndAreConnected() {
    Topology topology = read(NET.replace("[2] \"edge\"[1]\n", ""), warnings);

    assertThat(topology).isEqualTo(read(NET));
    assertThat(warnings).singleElement().asString().startsWith("f:2: the cable to \"left\"[2]");
  }

  @Test
  void consoleCommandsAreNamedAndSkipped() {
    assertThat(read(NET + "do Unlink \"edge\"[1]\n", warnings)).isEqualTo(read(NET));
    assertThat(warnings).singleElement().asString().startsWith("f:20: skipped 'do Unlink");
  }

  private static final String LOOSE =
      """
      Switch8 "edge" top of rack
      [1] "left"[1] 4xDDR
      [2] "right"[1] w = 3, s=3, x=1
      [3] "far"[1] lid 0 4xQDR # lid of the far end

      colour=3
      Hca 1 "left" # "never closed
      [1] "edge"[1] 4xDDR

      caguids=0x500 from the label
      Hca 1 "right"
      [1] "edge"[2] w=1,s=2 # lid unknown

      Hca 1 "far"
      [1] "edge"[3] s=7
      """;

  @Test
  void wordsThatIbsimIgnoresAreIgnoredWithAWarning() {
    Topology topology = read(LOOSE, warnings);

    assertThat(links(topology))
        .containsExactly(
            "edge:1 left/mlx5_0:1 4xSDR",
            "edge:2 right/mlx5_0:1 1xDDR",
            "edge:3 far/mlx5_0:1 4xQDR");
    assertThat(topology.nodes())
        .map(Node::guid)
        .containsExactly(0x200000L, 0x100000L, 0x500L, 0x502L);
    assertThat(warnings)
        .containsExactly(
            "f:6: skipped 'colour=3', which is not topology",
            "f:1: ignored 'top' and 8 more words, as ibsim does");
  }

  @Test
  void ibsimIgnoresThemToo() throws IOException {
    try (Ibsim ibsim = Ibsim.start(Files.writeString(folder.resolve("net"), LOOSE))) {
      assertThat(NetFiles.cablesByGuid(read(ibsim.run("ibnetdiscover"))))
          .isEqualTo(NetFiles.cablesByGuid(read(LOOSE, warnings)));
    }
  }

  @Test
  void aBareRateIsToldWhereItGoes() {
    String bare = NET.replace("\"left\"[2]", "\"left\"[2] 4xDDR");

    assertThat(read(bare, warnings)).isEqualTo(read(NET));
    assertThat(warnings)
        .containsExactly(
            "f:2: ignored '4xDDR', as ibsim does; to give a rate, end the line with '# lid 0 4xDDR'");
    assertThat(links(read(bare.replace("4xDDR", "# lid 0 4xDDR"))))
        .contains("edge:1 left/mlx5_0:2 4xDDR");
  }

  @Test
  void aMistypedSettingIsTheSkippedLineThatIsShown() {
    read("$ cat net\n" + NET.replace("switchguid", "swichguid"), warnings);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("f:18: skipped 'swichguid=0x700'", "did you mean 'switchguid'?");
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> read(NET.replace("\"left\"[2]", "\"lefd\"[2]")))
        .hasMessageContainingAll("f:2: ", "did you mean 'left'?");
    assertThatThrownBy(() -> read(NET.replace("w=16", "w=2")))
        .hasMessageContaining("f:6: the ends disagree: no width and speed are enabled");
    assertThatThrownBy(() -> read(NET.replace("w=16", "w=32")))
        .hasMessage("f:6: a mask of widths is 1 to 31, not 32");
    assertThatThrownBy(() -> read("Switch 2 \"s\"\n[1] \"h\"\n[2] \"h\"\nHca 1 \"h\"", warnings))
        .hasMessage("f:3: port h/mlx5_0:1 is cabled twice; its first cable is at f:2");
  }

  @Test
  void modulesIncludeOneFileTwice() throws IOException {
    Files.writeString(
        folder.resolve("rack"),
        "Switch 2 \"tor\"\n[1] \"h\"[1]\n@[2] \"up\"\n\nHca 1 \"h\"\n[1] \"tor\"[1]\n");
    String top =
        """
        module="a"
        include "rack"
        module="b"
        include "rack"
        module=""
        Switch 2 "root"
        [1] "a@up"
        [2] "b@up"
        """;

    assertThat(links(readInFolder(top)))
        .containsExactly(
            "a.tor:1 a.h/mlx5_0:1 4xSDR",
            "a.tor:2 root:1 4xSDR",
            "b.tor:1 b.h/mlx5_0:1 4xSDR",
            "b.tor:2 root:2 4xSDR");
    assertThat(warnings).isEmpty();
    assertThatThrownBy(() -> readInFolder(top.replace("b@up", "b@upp")))
        .hasMessageContainingAll("top:8: ", "did you mean 'b@up'?");
  }

  @Test
  void includesThatLeadNowhereAreRefused() throws IOException {
    Files.writeString(folder.resolve("loop"), "include \"loop\"\n");

    assertThatThrownBy(() -> readInFolder("include \"loop\""))
        .hasMessageContaining("loop:1: includes are nested more than 8 deep");
    assertThatThrownBy(() -> readInFolder("include \"gone\""))
        .hasMessageContainingAll("top:1: ", "no such file");
  }

  private Topology readInFolder(String text) {
    return NetFileReader.read(
        text, Location.of(folder.resolve("top").toString()), warnings::add, file -> {});
  }
}
