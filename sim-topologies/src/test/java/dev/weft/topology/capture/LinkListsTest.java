package dev.weft.topology.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.topology.EndPort;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One small fabric in each format that has a line for each link. */
class LinkListsTest {
  static final String PORTS =
      """
      RT     9  1 0x00000000000000d1 1x SDR - SW    18  2 0x00000000000000b0 ( 'gate' - 'low' )
      SW    18  3 0x00000000000000b0 4x FDR10 - CA     5  2 0x00000000000000c2 ( 'low' - 'io1 mlx4_0' )
      SW    18  2 0x00000000000000b0 1x SDR - RT     9  1 0x00000000000000d1 ( 'low' - 'gate' )
      SW    18  1 0x00000000000000b0 2x NDR - SW     1  2 0x00000000000000a0 ( 'low' - 'top # 1; (a)  b' )
      SW     1  4 0x00000000000000a0 4x ???                                    'top # 1; (a)  b'
      SW     1  3 0x00000000000000a0 4x SDR                                    'top # 1; (a)  b'
      SW     1  2 0x00000000000000a0 2x NDR - SW    18  1 0x00000000000000b0 ( 'top # 1; (a)  b' - 'low' )
      SW     1  1 0x00000000000000a0 4x QDR - CA     4  1 0x00000000000000c1 ( 'top # 1; (a)  b' - 'io1 mlx4_0' )
      CA     5  2 0x00000000000000c2 4x FDR10 - SW    18  3 0x00000000000000b0 ( 'io1 mlx4_0' - 'low' )
      CA     4  1 0x00000000000000c1 4x QDR - SW     1  1 0x00000000000000a0 ( 'io1 mlx4_0' - 'top # 1; (a)  b' )
      """;

  static final String BLOCKS =
      """
      Router: gate:
            0x00000000000000d1      9    1[  ] ==( 1X           2.5 Gbps Active/  LinkUp)==>      18    2[  ] "low" ( )
      Switch: 0x00000000000000b0 low:
                18    1[ 6] ==( 2X        106.25 Gbps Active/  LinkUp)==>       1    2[  ] "top # 1; (a)  b" (Could be 4X )
                18    2[  ] ==( 1X           2.5 Gbps Active/  LinkUp)==>       9    1[  ] "gate" ( )
                18    3[  ] ==( 4X  10.0 Gbps (FDR10) Initialize/  LinkUp)==>       5    2[  ] "io1 mlx4_0" ( )
      Switch: 0x00000000000000a0 top # 1; (a)  b:
                 1    1[  ] ==( 4X          10.0 Gbps Active/  LinkUp)==>       4    1[  ] "io1 mlx4_0" ( Could be FDR10)
                 1    2[  ] ==( 2X        106.25 Gbps Active/  LinkUp) (HOQ:16 VL_Stall:7)==>      18    1[ 6] "low" ( )
                 1    3[  ] ==(                Down/ Polling)==>             [  ] "" ( )
                 1    4[  ] ==(                Down/Disabled)==>             [  ] "" ( )
      CA: io1 mlx4_0:
            0x00000000000000c1      4    1[  ] ==( 4X          10.0 Gbps Active/  LinkUp)==>       1    1[  ] "top # 1; (a)  b" ( )
            0x00000000000000c2      5    2[  ] ==( 4X  10.0 Gbps (FDR10) Active/  LinkUp)==>      18    3[  ] "low" ( )
      """;

  static final String LINES =
      """
      0x00000000000000b0 "      low" 18 1[  ] ==( 2X 106.25 Gbps Active/  LinkUp)==>  0x00000000000000a0 1 2[  ] "top # 1; (a)  b" ( )
      0x00000000000000b0 "      low" 18 2[  ] ==( 1X 2.5 Gbps Active/  LinkUp)==>  0x00000000000000d1 9 1[  ] "gate" ( )
      0x00000000000000b0 "      low" 18 3[  ] ==( 4X 10.0 Gbps (FDR10) Active/  LinkUp)==>  0x00000000000000c2 5 2[  ] "io1 mlx4_0" ( )
      0x00000000000000a0 " top # 1; (a)  b" 1 1[  ] ==( 4X 10.0 Gbps Active/  LinkUp)==>  0x00000000000000c1 4 1[  ] "io1 mlx4_0" ( )
      0x00000000000000a0 " top # 1; (a)  b" 1 2[  ] ==( 2X 106.25 Gbps Active/  LinkUp)==>  0x00000000000000b0 18 1[  ] "low" ( )
      0x00000000000000a0 " top # 1; (a)  b" 1 3[  ] ==(     Down/ Polling)==>      [  ] "" ( )
      0x00000000000000d1 "     gate" 9 1[  ] ==( 1X 2.5 Gbps Active/  LinkUp)==>  0x00000000000000b0 18 2[  ] "low" ( )
      0x00000000000000c1 " io1 mlx4_0" 4 1[  ] ==( 4X 10.0 Gbps Active/  LinkUp)==>  0x00000000000000a0 1 1[  ] "top # 1; (a)  b" ( )
      0x00000000000000c2 " io1 mlx4_0" 5 2[  ] ==( 4X 10.0 Gbps (FDR10) Active/  LinkUp)==>  0x00000000000000b0 18 3[  ] "low" ( )
      """;

  private static final String EDGE =
      "{ SW Ports:24 SystemGUID:00000000000000af NodeGUID:00000000000000a0 PortGUID:00000000000000a0"
          + " VenID:000008F1 DevID:B9240000 Rev:000000A0 {edge} LID:001A PN:%s }";
  private static final String HOST =
      "{ CA%s Ports:02 SystemGUID:00000000000000%2$s3 NodeGUID:00000000000000%2$s0 PortGUID:00000000000000%2$s1"
          + " VenID:0002C9 DevID:1003 Rev:00000000 {%2$s HCA-1} LID:00%2$s0 PN:01 }";
  static final String ONE_WAY =
      EDGE.formatted("10")
          + " "
          + HOST.formatted("", "b")
          + " PHY=4x LOG=ACT SPD=100\n"
          + EDGE.formatted("1f")
          + " "
          + HOST.formatted("-SM", "c")
          + " PHY=12x LOG=INI SPD=2.5\n";
  static final String LST =
      ONE_WAY
          + HOST.formatted("-SM", "c")
          + " "
          + EDGE.formatted("1f")
          + " PHY=12x LOG=INI SPD=2.5\n"
          + HOST.formatted("", "b")
          + " "
          + EDGE.formatted("10")
          + " PHY=4x LOG=ACT SPD=100\n";

  private final List<String> warnings = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {PORTS, BLOCKS})
  void portsAreGatheredIntoNodes(String text) {
    Topology topology = read(text);
    assertThat(NetFiles.links(topology))
        .containsExactly(
            "low:1 S-00000000000000a0:2 2xNDR",
            "low:2 gate:1 1xSDR",
            "low:3 io1/mlx4_0:2 4xFDR10",
            "S-00000000000000a0:1 io1/mlx4_0:1 4xQDR");
    assertThat(topology.nodes())
        .extracting(Node::kind, Node::guid, Node::portCount, Node::description)
        .containsExactly(
            tuple(NodeKind.SWITCH, 0xb0L, 3, "low"),
                tuple(NodeKind.SWITCH, 0xa0L, 4, "top # 1; (a)  b"),
            tuple(NodeKind.CA, 0xc0L, 2, "io1 mlx4_0"), tuple(NodeKind.ROUTER, 0xd0L, 1, "gate"));
    assertThat(topology.nodes().get(2).endPorts())
        .containsExactly(new EndPort(1, 0xc1, 4, 0), new EndPort(2, 0xc2, 5, 0));
    assertThat(topology.nodes().get(0).endPort(0).lid()).isEqualTo(18);
    assertThat(warnings).isEmpty();
  }

  @Test
  void wholeLinesTellSwitchesByTheirSharedGuid() {
    Topology topology = read(LINES);
    assertThat(NetFiles.cablesByGuid(topology)).isEqualTo(NetFiles.cablesByGuid(read(PORTS)));
    assertThat(NetFiles.names(topology))
        .containsExactly("low", "S-00000000000000a0", "gate/mlx5_0", "io1/mlx4_0");
    assertThat(warnings).isEmpty();
  }

  @Test
  void subnetListsCountInHexadecimal() {
    Topology topology = read(LST);
    assertThat(NetFiles.links(topology))
        .containsExactly("edge:16 b/HCA-1:1 4xNDR", "edge:31 c/HCA-1:1 12xSDR");
    assertThat(topology.nodes().get(0))
        .extracting(
            Node::portCount,
            Node::systemImageGuid,
            Node::vendorId,
            Node::deviceId,
            node -> node.endPort(0).lid())
        .containsExactly(36, 0xafL, 0x8f1, 0xb924, 26);
    assertThat(topology.name(topology.origin())).isEqualTo("c/HCA-1:1");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aSubnetListWithoutSpeedsKeepsItsWidths() {
    assertThat(read(LST.replaceAll(" SPD=.*", "")).links())
        .map(Link::rateLabel)
        .containsExactly("4xSDR (assumed)", "12xSDR (assumed)");
    assertThat(warnings).singleElement().asString().contains("gives no rate", "1 more link");
  }

  @Test
  void ibdiagnetListsEachCableOnce() {
    assertThat(
            read("# This database file was automatically generated by IBDIAG\n\n" + ONE_WAY)
                .nodes())
        .containsExactlyInAnyOrderElementsOf(read(LST).nodes());
    assertThat(warnings).singleElement().asString().contains("2 cables are listed once each");
  }

  @Test
  void theQdrOfAnOldIbdiagnetMayBeAnyFasterSpeed() {
    assertThat(read(LST.replace("=100", "=10")).links())
        .map(Link::rateLabel)
        .containsExactly("4xQDR", "12xSDR");
    assertThat(warnings).isEmpty();
    assertThat(read(ONE_WAY.replace("=100", "=10")).links())
        .map(Link::rateLabel)
        .containsExactly("4xQDR (assumed)", "12xSDR");
    assertThat(warnings).first().asString().contains("shows FDR and all faster links as QDR");
  }

  @Test
  void aRateThatTheToolDidNotKnowIsWarnedOf() {
    assertThat(NetFiles.links(read(LST.replace("=100", "=??"))))
        .contains("edge:16 b/HCA-1:1 4xSDR");
    assertThat(warnings).singleElement().asString().startsWith("f:1: the capture gives no rate");
  }

  @ParameterizedTest
  @ValueSource(strings = {PORTS, BLOCKS, LINES})
  void noiseChangesNothing(String text) {
    String noisy =
        "DR path slid 0; dlid 0; 0,1 -> new Switch {00000000000000a0} portnum 0 lid 0-0 \"\"\n"
            + text.replaceFirst(
                    "\n",
                    "\nsrc/query_smp.c:195; umad (DR path slid 0; dlid 0; 0,1 Attr 0x11:0) bad status 110\n")
                .indent(2)
                .replace("\n", " \r\n\r\n");
    assertThat(read(noisy)).isEqualTo(read(text));
    assertThat(warnings).isEmpty();
  }

  @Test
  void cablesAreFoundWhereAllLidsAre0() {
    Topology topology = read(BLOCKS.replaceAll("\\d+( +\\d\\[)", "0$1"));
    assertThat(NetFiles.links(topology)).isEqualTo(NetFiles.links(read(BLOCKS)));
    assertThat(topology.nodes()).flatMap(Node::endPorts).map(EndPort::lid).containsOnly(0);
  }

  @Test
  void switchesAloneGiveStubsForTheirHosts() {
    Topology topology =
        read(
            BLOCKS
                .substring(BLOCKS.indexOf("Switch"), BLOCKS.indexOf("CA:"))
                .replace("Switch:", "Switch"));
    assertThat(topology.links()).hasSize(4);
    assertThat(topology.count(NodeKind.SWITCH)).isEqualTo(2);
    assertThat(warnings)
        .singleElement()
        .asString()
        .startsWith("f:3: \"gate\" and 2 more are never defined");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      1x SDR - SW    18  2 | 1x SDR - SW    18  1 | f:1: the ends disagree
      1x SDR | 1x SRD | f:1: unknown rate '1xSRD'
      RT     9  1 | RT     9  0 | f:1: a port number is 1 to 254, not 0
      RT     9  1 | RT 70000  1 | f:1: a LID is 0 to 65535
      'gate' - 'low' ) | 'gate' - 'lo | f:1: this line of ibnetdiscover -p is damaged
      SW     1  4 | SW     1  2 | f:7: port 2 of 'top # 1; (a)  b' (0x00000000000000a0) is cabled twice
      """)
  void damageIsNamed(String sound, String damaged, String message) {
    assertThatThrownBy(() -> read(PORTS.replace(sound, damaged)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(message);
  }

  static Stream<String> formats() {
    return Stream.of(
        CaptureDialectsTest.CAPTURE,
        PORTS,
        BLOCKS,
        LINES,
        LST,
        LST.replaceAll(" SPD=.*", ""),
        ONE_WAY);
  }

  /** The files are short enough to be cut at every place. */
  @ParameterizedTest
  @MethodSource("formats")
  void aCutOffFileNeverLoadsAsIfItWereWhole(String whole) {
    for (int length = 0; length < whole.strip().length(); length++) {
      String prefix = whole.substring(0, length);
      warnings.clear();
      if (CaptureFormat.of(prefix).isPresent()
          && Assertions.catchThrowableOfType(InputException.class, () -> read(prefix)) == null) {
        assertThat(warnings)
            .as(prefix)
            .anyMatch(warning -> warning.contains("cut off") || warning.contains("ends disagree"));
      }
    }
  }

  @Property(seed = "1", tries = 1500)
  void anEditIsRefusedOrLosesNoCableInSilence(
      @ForAll @IntRange(max = 3) int format,
      @ForAll @IntRange(max = 10_000) int place,
      @ForAll @IntRange(max = 6) int removed,
      @ForAll
          @StringLength(max = 3)
          @Chars({'[', '{', '(', ')', '"', '\'', '#', '=', '\n', ' ', '0', '9', 'x'})
          String inserted) {
    String text = List.of(PORTS, BLOCKS, LINES, LST).get(format);
    int from = place % text.length();
    warnings.clear();
    try {
      Topology topology =
          read(new StringBuilder(text).replace(from, from + removed, inserted).toString());
      assertThat(!warnings.isEmpty() || topology.links().size() == read(text).links().size())
          .isTrue();
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageMatching("(?s)f:\\d+: .+");
    }
  }

  @Test
  void aNodeNameMapNamesNodesAndGroupsAdapters() {
    NodeNameMap map =
        NodeNameMap.read(
            """
        # By node or by port
        0xa0 "core 1 (rack #3)"  # the top
        0xA0 "second thoughts"
          0x00000000000000d1   io1 HCA-2
        """,
            Location.of("map"),
            warnings::add);
    Topology topology = map.applyTo(read(LINES));
    assertThat(NetFiles.names(topology))
        .containsExactly("low", "core-1-rack-3", "io1/HCA-2", "io1/mlx4_0");
    assertThat(topology.nodes().get(1).description()).isEqualTo("core 1 (rack #3)");
    assertThat(NetFiles.cablesByGuid(topology)).isEqualTo(NetFiles.cablesByGuid(read(LINES)));
    assertThatThrownBy(() -> NodeNameMap.read("\ntop 0xa0", Location.of("map"), warnings::add))
        .hasMessageStartingWith("map:2: expected a GUID");
  }

  private Topology read(String text) {
    return CaptureFormat.of(text)
        .orElseThrow()
        .read(text, Location.of("f"), warnings::add, file -> {});
  }
}
