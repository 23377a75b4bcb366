package dev.weft.topology.capture;

import static dev.weft.testing.IbdiagnetFiles.DB_CSV;
import static dev.weft.testing.IbdiagnetFiles.NET_DUMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.Firmware;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IbdiagnetReadersTest {
  private final List<String> warnings = new ArrayList<>();
  private final CaptureFacts facts = new CaptureFacts();

  @Test
  void bothFormatsGiveTheSameCables() {
    assertThat(cables(read(NET_DUMP)))
        .isEqualTo(cables(read(DB_CSV)))
        .hasSize(5)
        .contains("edge:2 -- fir/mlx5_0:1 1xHDR", "core:3 -- edge:3 4xHDR");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aDbCsvGivesWhatNodesAreAndSurvivesIbnetdiscoversFormat() throws IOException {
    Topology topology = read(DB_CSV);

    assertThat(topology.nodes()).allMatch(node -> node.rate().equals(Rate.DEFAULT));
    assertThat(topology.nodes().get(1).enhancedPort0()).isFalse();
    assertThat(topology.nodes().get(1).firmware())
        .isEqualTo(new Firmware(27, 2012, 1010, "MT_0000000063"));
    assertThat(topology.name(topology.origin())).isEqualTo("core:0");
    StringBuilder written = new StringBuilder();
    NetFileWriter.write(topology, written);
    assertThat(read(written.toString())).isEqualTo(topology);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 4xSDR",
    "65540, 4xFDR10",
    "260, 4xFDR",
    "2052, 4xNDR",
    "16777216, 4xXDR",
    "131072, 4xSDR (assumed)"
  })
  void theHighestByteOfASpeedWins(String code, String rate) {
    assertThat(read(DB_CSV.replaceAll(",102[48],", "," + code + ",")).links().get(0).rateLabel())
        .isEqualTo(rate);
  }

  @Test
  void anAdapterOnASplitPortIsNotTakenForSlow() {
    Topology topology =
        read(DB_CSV.replace(",1,19,1028", ",16,17,1028").replace(",1,19,1024", ",16,19,1024"));

    assertThat(topology.nodes().get(5).rate()).hasToString("2xHDR");
  }

  @Test
  void aSwitchWithoutARowForPort0StillRunsTheMaster() {
    Topology topology = read(DB_CSV.replaceAll("(?m)^\\w+,\\w+,0,0xc0ffee.*", ""));

    assertThat(topology.name(topology.origin())).isEqualTo("core:0");
    assertThat(warnings).isEmpty();
  }

  @Test
  void thePlanesOfAnAdapterShareAGuidAndALid() {
    String plane = "0xbb000400,0xbb000400,2,0x0,0x0,14,1,19,1024,5,4,1793\n";
    Topology topology =
        read(
            DB_CSV
                .replace("fir mlx5_0\",1", "fir mlx5_0\",2")
                .replace("END_PORTS", plane + "END_PORTS")
                .replace("END_LINKS", "0xbb000b00,4,0xbb000400,2\nEND_LINKS"));

    assertThat(topology.links()).hasSize(6);
    assertThat(facts.lidUnknown).containsOnly(new CaptureFacts.Port(0xbb000400L, 2));
    assertThat(warnings).singleElement().asString().contains("another plane");
  }

  @Test
  void aNetDumpShowsPortsInInitAndSilentNeighbours() {
    read(NET_DUMP.replace("1 : ACT", "1 : INI").replace("DOWN : POLL", "INI : LINK UP"));

    assertThat(facts.notActive)
        .containsOnly(new CaptureFacts.Port(0xbb000a00L, 1), new CaptureFacts.Port(0xbb000b00L, 1));
    assertThat(warnings).singleElement().asString().contains("nothing answered");
  }

  @Test
  void aDamagedOptionalSectionIsLeftOut() {
    read(DB_CSV.replace("N/A,ERR", "N/A"));

    assertThat(facts.counters).isEmpty();
    assertThat(facts.shown).doesNotContain(CaptureFacts.Detail.COUNTERS);
    assertThat(warnings).singleElement().asString().contains("PM_INFO section is left out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      END_LINKS         | ''                | f:30: this section has no END line
      _LINKS            | _CABLES           | no LINKS section
      NumPorts          | Ports             | f:4: NODES has no column NumPorts
      ,0,0xc0ffee       | ,0xc0ffee         | f:14: this row has 11 values
      ,0,0xc0ffee       | ,0xc0ffee,0       | f:14: PortNum is not from 0 to 254
      3,0xbb000b00      | 3,0xbb000c00      | not in NODES
      """)
  void damageIsNamedWithItsLine(String sound, String damaged, String message) {
    assertThatThrownBy(() -> read(DB_CSV.replace(sound, damaged)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Property(tries = 400, seed = "17")
  void noDamageCrashesOrShowsAKey(
      @ForAll boolean isCsv,
      @ForAll @IntRange(max = 9999) int place,
      @ForAll @IntRange(min = 1, max = 40) int length) {
    String text = isCsv ? DB_CSV : NET_DUMP;
    int from = place % (text.length() - length);
    try {
      assertThat(read(text.substring(0, from) + text.substring(from + length)).nodes())
          .isNotEmpty();
    } catch (InputException refusal) {
      warnings.add(refusal.getMessage());
    }
    assertThat(warnings).noneMatch(message -> message.matches("(?s).*(c0ffee|badcafe|12648430).*"));
  }

  private Topology read(String text) {
    return CaptureFormat.of(text)
        .orElseThrow()
        .read(text, Location.of("f"), warnings::add, file -> {}, facts);
  }

  private static List<String> cables(Topology topology) {
    return topology.links().stream().map(link -> topology.name(link) + " " + link.rate()).toList();
  }
}
