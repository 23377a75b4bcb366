package dev.weft.topology.capture;

import static dev.weft.topology.capture.NetFiles.links;
import static dev.weft.topology.capture.NetFiles.names;
import static dev.weft.topology.capture.NetFiles.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.topology.EndPort;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureDialectsTest {
  static final String CAPTURE =
      """
      #
      # Initiated from node 00000000000000b0 port 00000000000000b2

      vendid=0x8f1
      devid=0xd2f2
      sysimgguid=0xaf
      switchguid=0xa0(a1)
      Switch\t129 "S-00000000000000a0"\t\t# "MF0;top:Q3400/U1" enhanced port 0 lid 7 lmc 0
      [1]\t"H-00000000000000b0"[2](b2) \t\t# "io1 mlx5_3" lid 8 2xNDR
      [129]\t"R-00000000000000c0"[1](c1) \t\t# "gate" lid 0 1xXDR

      vendid=0x2c9
      devid=0x1021
      sysimgguid=0xb0
      caguid=0xb0
      Ca\t2 "H-00000000000000b0"\t\t# "io1 mlx5_3"
      [2](b2) \t"S-00000000000000a0"[1]\t\t# lid 8 lmc 2 "MF0;top:Q3400/U1" lid 7 2xNDR

      vendid=0x2c9
      devid=0xc839
      sysimgguid=0xc0
      rtguid=0xc0
      Rt\t1 "R-00000000000000c0"\t\t# "gate"
      [1](c1) \t"S-00000000000000a0"[129]\t\t# lid 0 lmc 0 "MF0;top:Q3400/U1" lid 7 1xXDR
      """;

  @Test
  void readsEveryField() {
    Topology topology = read(CAPTURE);

    Node top = topology.nodes().get(0);
    assertThat(List.of(top.guid(), top.systemImageGuid())).containsExactly(0xa0L, 0xafL);
    assertThat(List.of(top.vendorId(), top.deviceId())).containsExactly(0x8f1, 0xd2f2);
    assertThat(top.portCount()).isEqualTo(129);
    assertThat(top.enhancedPort0()).isTrue();
    assertThat(top.endPorts()).containsExactly(new EndPort(0, 0xa1, 7, 0));
    assertThat(topology.nodes().get(1).endPorts())
        .containsExactly(new EndPort(1, 0xb1, 0, 0), new EndPort(2, 0xb2, 8, 2));
    assertThat(topology.nodes().get(2).kind()).isEqualTo(NodeKind.ROUTER);
    assertThat(links(topology)).containsExactly("top:1 io1/mlx5_3:2 2xNDR", "top:129 gate:1 1xXDR");
    assertThat(topology.name(topology.origin())).isEqualTo("io1/mlx5_3:2");
  }

  static Stream<Named<UnaryOperator<String>>> dialects() {
    return Stream.of(
        Named.of("CRLF", text -> text.replace("\n", "\r\n")),
        Named.of("CR", text -> text.replace("\n", "\r")),
        Named.of("spaces for tabs", text -> text.replace("\t", "   ")),
        Named.of("no-break spaces for tabs", text -> text.replace('\t', '\u00a0')),
        Named.of("indented", text -> text.indent(4)),
        Named.of("no blank lines", text -> text.replace("\n\n", "\n").strip()),
        Named.of("double spaced", text -> text.replace("\n", "\n\n")),
        Named.of("no tabs", text -> text.replace("\t", "")),
        Named.of("no GUID lines", text -> text.replaceAll("(ca|rt)guid=.*\n", "")),
        Named.of("other letter case", text -> text.replace("2xNDR", "2Xndr")),
        Named.of("space in the rate", text -> text.replace("2xNDR", "2x NDR")),
        Named.of("permissive LID", text -> text.replace("lid 0 ", "lid 65535 ")),
        Named.of("-f", text -> text.replace("DR\n", "DR s=4 w=2 v=4\n")),
        Named.of("Xsigo suffix", text -> text.replace("DR\n", "DR (scp)\n")),
        Named.of("unquoted", text -> text.replace("\"MF0;top:Q3400/U1\" e", "MF0;top:Q3400/U1 e")),
        Named.of(
            "-g",
            text ->
                text.replace("[129]", "[129][ext 6]")
                    .replace("0xaf", "0xaf\t\t# Chassis 1 (rack)")
                    .replace("(a1)", "(a1)\t# Line 1 Chip 1")
                    .replace("vendid=0x8f1", "Chassis 1 (guid 0xaf)\nHostname: x\nvendid=0x8f1")
                    .replace("vendid=0x2c9", "Non-Chassis Nodes\n\nvendid=0x2c9")),
        Named.of(
            "ibdiagnet's labels",
            text ->
                text.replace("[1]\t\"H", "[1](1/1/1) \"H")
                    .replace("[129]\t\"R", "[129](sw65p1) \"R")
                    .replace("\n[2](b2)", "\n[2](2)(b2)")
                    .replace("\n[1](c1)", "\n[1](B1D0/0/0/1)(c1)")),
        Named.of(
            "standard error mixed in",
            text ->
                "ibwarn: [77] _do_madrpc: recv failed\nDR path slid 0; dlid 0; 0,1 -> \"x\"\n"
                    + text.replace("[129]\t\"R", "src/query_smp.c:195; bad status 110\n[129]\t\"R")
                    + "iberror: failed: discover\n"));
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void dialectChangesNothing(UnaryOperator<String> dialect) {
    String text = dialect.apply(CAPTURE);

    assertThat(text).isNotEqualTo(CAPTURE);
    assertThat(CaptureFormat.of(text)).contains(CaptureFormat.NET_FILE);
    assertThat(read(text)).isEqualTo(read(CAPTURE));
  }

  @Test
  void otherTextIsSkippedWithOneWarning() {
    List<String> warnings = new ArrayList<>();

    Topology topology = read("[root@io1 ~]# ibnetdiscover\n" + CAPTURE + "done\n", warnings);

    assertThat(topology).isEqualTo(read(CAPTURE));
    assertThat(warnings).singleElement().asString().startsWith("f:1: skipped '[root@io1");
  }

  @Test
  void endsAtDifferentRatesRunAtTheSlower() {
    List<String> warnings = new ArrayList<>();

    Topology topology = read(CAPTURE.replace("lid 7 2xNDR", "lid 7 2xHDR"), warnings);

    assertThat(links(topology)).contains("top:1 io1/mlx5_3:2 2xHDR");
    assertThat(warnings)
        .containsExactly(
            "f:9: the ends disagree: the link is 2xNDR here but 2xHDR at f:17; taking 2xHDR");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " a  # b; (c) ", "say \"hi\" lid 3 4xSDR w=1", "[1] é"})
  void descriptionsAreKeptExactly(String description) {
    Topology topology = read(CAPTURE.replace("MF0;top:Q3400/U1", description));

    assertThat(topology.nodes().get(0).description()).isEqualTo(description);
    assertThat(topology.links()).isEqualTo(read(CAPTURE).links());
  }

  @Test
  void overlongDescriptionIsCutBetweenCharacters() {
    List<String> warnings = new ArrayList<>();

    Topology topology = read(CAPTURE.replace("gate", "x" + "é".repeat(40)), warnings);

    assertThat(topology.nodes().get(2).description()).isEqualTo("x" + "é".repeat(31));
    assertThat(warnings).singleElement().asString().startsWith("f:23: the description is cut");
  }

  @Test
  void chipsOfADirectorShareASystemAndEachHasAnAggregationNode() {
    String chip =
        """
      sysimgguid=0x99
      Switch 41 "S-00000000000000%1$s0" # "MF0;big:CS8500/L0%2$d/U1" enhanced port 0 lid %2$d lmc 0
      [41] "H-00000000000000%1$s8"[1](%1$s8) # "Mellanox Technologies Aggregation Node" lid 1%2$d 4xHDR
      Ca 1 "H-00000000000000%1$s8" # "Mellanox Technologies Aggregation Node"
      [1](%1$s8) "S-00000000000000%1$s0"[41] # lid 1%2$d lmc 0 "MF0;big:CS8500/L0%2$d/U1" lid %2$d 4xHDR
      """;
    Topology topology = read(chip.formatted("a", 1) + chip.formatted("b", 2));
    assertThat(links(topology))
        .containsExactly(
            "big-L01-U1:41 H-00000000000000a8/mlx5_0:1 4xHDR",
            "big-L02-U1:41 H-00000000000000b8/mlx5_0:1 4xHDR");
    assertThat(topology.nodes())
        .map(Node::systemImageGuid)
        .containsExactly(0x99L, 0x99L, 0xa8L, 0xb8L);
    assertThat(topology.nodes()).noneMatch(Node::isHostAdapter);
  }

  @Test
  void withoutAHeaderSoftwareAttachesToTheFirstNode() {
    String records = CAPTURE.substring(CAPTURE.indexOf("vendid"));
    String spare = "Ca 1 \"H-00000000000000e0\" # \"spare\"\n";

    assertThat(read(records))
        .isEqualTo(new Topology(read(CAPTURE).nodes(), read(CAPTURE).links(), new PortRef(0, 0)));
    Topology topology = read(spare + records);
    assertThat(topology.name(topology.origin())).isEqualTo("io1/mlx5_3:2");
  }

  @Test
  void captureFromASwitch() {
    Topology topology = read(CAPTURE.replace("b0 port 00000000000000b2", "a0 port a1"));

    assertThat(topology.name(topology.origin())).isEqualTo("top:0");
  }

  @Test
  void loneAdapterHasItsPortGuidFromTheHeader() {
    Topology topology =
        read("# Initiated from node b0 port b0\nCa 1 \"H-00000000000000b0\" # \"solo HCA-1\"");

    assertThat(names(topology)).containsExactly("solo/HCA-1");
    assertThat(topology.nodes().get(0).endPort(1).guid()).isEqualTo(0xb0);
  }

  @Test
  void uncabledPortsOfAdaptersBackToBackAvoidKnownGuids() {
    String first =
        """
        Ca 2 "H-0000000000000010" # "a HCA-1"
        [1](10) "H-0000000000000012"[1] (12) # lid 0 lmc 0 "b HCA-1" lid 0 4xEDR
        """;
    String second =
        """
        Ca 2 "H-0000000000000012" # "b HCA-1"
        [1](12) "H-0000000000000010"[1] (10) # lid 0 lmc 0 "a HCA-1" lid 0 4xEDR
        """;

    List<Node> nodes = read(first + second).nodes();

    assertThat(nodes).flatMap(Node::endPorts).map(EndPort::guid).doesNotHaveDuplicates();
    assertThat(nodes.get(1).endPort(2).guid()).isEqualTo(0x14);
    assertThat(nodes.get(1).endPorts()).map(EndPort::isGuidAssumed).containsExactly(false, true);
    assertThat(read(second + first).nodes()).containsExactlyInAnyOrderElementsOf(nodes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "version: 1\nswitches:\n  Switch: {ports: 8}\nlinks:\n  - Ca -- Switch:1\n",
        "# Switch 8 \"old\"\nimport: \"site.topo\"\n",
        "include: \"site.topo\"\n"
      })
  void fabricFilesAreNotCaptures(String text) {
    assertThat(CaptureFormat.of(text)).isEmpty();
  }
}
