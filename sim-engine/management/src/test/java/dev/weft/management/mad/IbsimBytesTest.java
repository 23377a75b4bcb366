package dev.weft.management.mad;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.testing.Ibsim;
import dev.weft.topology.NodeKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Decodes what ibsim answers once OpenSM has set it up, beside the stock tools doing the same. */
class IbsimBytesTest {
  private static final String NET =
      """
      vendid=0x2c9
      devid=0xc738
      sysimgguid=0x8102030405060708
      switchguid=0x1112131415161718
      Switch 8 "leaf" # "the only leaf" base port 0 lid 70 lmc 0
      [2] "node"[1]
      [5] "other"[1]

      Hca 2 "node"
      [1] "leaf"[2] # lid 3 lmc 0

      Hca 1 "other"
      [1] "leaf"[5] # lid 63 lmc 0
      """;

  /** Irregular values, so that an entry read from the wrong place shows. */
  private static final String SETTINGS =
      """
      qos TRUE
      qos_sl2vl 3,1,4,1,5,2,6,5,3,5,0,7,2,6,4,7
      qos_vlarb_low 1:200,0:3,7:64,2:255,5:17
      qos_vlarb_high 6:9,3:130
      """;

  private static final String LEAF = "0";
  private static final String NODE = "0,2";

  private Ibsim ibsim;

  @BeforeEach
  void bringUp(@TempDir Path folder) throws IOException {
    ibsim = Ibsim.start(Files.writeString(folder.resolve("net"), NET));
    String partitions = "Default=0x7fff : ALL=full;\nStorage=0x0123 : ALL=limited;\n";
    ibsim.runOpenSm(
        "--config",
        Files.writeString(folder.resolve("settings"), SETTINGS),
        "--Pconfig",
        Files.writeString(folder.resolve("partitions"), partitions));
  }

  @AfterEach
  void stop() throws IOException {
    if (ibsim != null) {
      ibsim.close();
    }
  }

  @Test
  void nodeInfo() throws IOException {
    Struct leaf = dump(LEAF, Attribute.NODE_INFO, 0);
    Struct node = dump(NODE, Attribute.NODE_INFO, 0);

    assertThat(leaf.getLong(NodeInfo.SYSTEM_IMAGE_GUID)).isEqualTo(0x8102030405060708L);
    assertThat(List.of(leaf, node))
        .map(NodeInfo::kind)
        .containsExactly(NodeKind.SWITCH, NodeKind.CA);
    assertPrinted(NodeInfo.LAYOUT, leaf, query("nodeinfo", LEAF, 0));
    assertPrinted(NodeInfo.LAYOUT, node, query("nodeinfo", NODE, 0));
  }

  @Test
  void nodeDescription() {
    String description = NodeDescription.read(dump(LEAF, Attribute.NODE_DESCRIPTION, 0));

    assertThat(description).isEqualTo("the only leaf");
    assertThat(query("nodedesc", LEAF, 0)).endsWith("." + description + "\n");
  }

  @Test
  void switchInfo() throws IOException {
    Struct info = dump(LEAF, Attribute.SWITCH_INFO, 0);

    assertThat(info.get(SwitchInfo.LINEAR_TOP)).isEqualTo(70);
    assertPrinted(SwitchInfo.LAYOUT, info, query("switchinfo", LEAF, 0));
  }

  @Test
  void portInfo() throws IOException {
    Struct cabled = dump(NODE, Attribute.PORT_INFO, 1 | PortInfo.KNOWS_EXTENDED_SPEEDS);
    Struct vacant = dump(LEAF, Attribute.PORT_INFO, 7 | PortInfo.KNOWS_EXTENDED_SPEEDS);

    assertThat(cabled.get(PortInfo.LID)).isEqualTo(3);
    assertThat(cabled.getLong(PortInfo.GID_PREFIX)).isEqualTo(PortInfo.DEFAULT_GID_PREFIX);
    assertThat(List.of(cabled, vacant))
        .map(PortState::of)
        .containsExactly(PortState.ACTIVE, PortState.DOWN);
    assertPrinted(PortInfo.LAYOUT, cabled, query("portinfo", NODE, 1));
    assertPrinted(PortInfo.LAYOUT, vacant, query("portinfo", LEAF, 7));
  }

  @Test
  void partitionKeys() {
    String keys = row(dump(NODE, Attribute.P_KEY_TABLE, 0), TableBlocks.P_KEYS, 8, " 0x%04x");

    assertThat(keys).startsWith(" 0xffff 0x0123");
    assertThat(query("pkeys", NODE, 1)).contains(" 0:" + keys);
  }

  @Test
  void slToVl() {
    Struct table = dump(LEAF, Attribute.SL_TO_VL_TABLE, 256 * 5 + 2);
    String lanes = row(table, TableBlocks.VL_OF_SL, 16, "%2d|");

    assertThat(lanes).startsWith(" 3| 1| 4| 1| 5|");
    assertThat(query("sl2vl", LEAF, 2)).contains("in  5, out  2: |" + lanes);
  }

  @Test
  void vlArbitration() {
    String low = arbitration(TableBlocks.LOW_PRIORITY_BLOCK);
    String high = arbitration(TableBlocks.HIGH_PRIORITY_BLOCK);

    assertThat(low).contains("WEIGHT: |0xC8|0x3 |");
    assertThat(query("vlarb", LEAF, 2))
        .contains("Low priority VL Arbitration Table:\n" + low)
        .contains("High priority VL Arbitration Table:\n" + high);
  }

  @Test
  void linearForwarding() {
    List<String> routes = new ArrayList<>();
    int perBlock = TableBlocks.OUTPUT_PORTS.length();
    for (int block = 0; block < 2; block++) {
      Struct ports = dump(LEAF, Attribute.LINEAR_FORWARDING_TABLE, block);
      for (int i = 0; i < perBlock; i++) {
        long port = ports.get(TableBlocks.OUTPUT_PORTS, i);
        if (port != 0xFF) {
          routes.add("0x%04x %03d ".formatted(block * perBlock + i, port));
        }
      }
    }

    assertThat(routes).containsExactly("0x0003 002 ", "0x003f 005 ", "0x0046 000 ");
    assertThat(ibsim.run("ibroute", "-n", "-D", LEAF).lines().filter(line -> line.startsWith("0x")))
        .containsExactlyElementsOf(routes);
  }

  private Struct dump(String route, Attribute attribute, int modifier) {
    String printed =
        ibsim.run("smpdump", "-D", route, attribute.id(), Integer.toUnsignedString(modifier));
    String[] dataAndStatus = printed.split("SMP status:");
    assertThat(dataAndStatus[1].strip()).as("the direction bit alone").isEqualTo("0x8000");
    byte[] data = HexFormat.of().parseHex(dataAndStatus[0].replaceAll("\\s", ""));
    return new Struct(data, 0, Smp.DATA_BYTES);
  }

  private String query(String operation, String route, int port) {
    return ibsim.run("smpquery", "--show_keys", "-D", operation, route, port);
  }

  private String arbitration(int block) {
    Struct table = dump(LEAF, Attribute.VL_ARBITRATION_TABLE, (block << 16) | 2);
    return "VL    : |%s\nWEIGHT: |%s\n"
        .formatted(
            row(table, TableBlocks.ARBITRATION_VLS, 8, "0x%-2X|"),
            row(table, TableBlocks.ARBITRATION_WEIGHTS, 8, "0x%-2X|"));
  }

  private static String row(Struct block, Column column, int entries, String format) {
    return IntStream.range(0, entries)
        .mapToObj(i -> format.formatted(block.get(column, i)))
        .collect(joining());
  }

  /** We decode each field, and libibmad only puts the value into smpquery's words. */
  private static void assertPrinted(Layout layout, Struct data, String printed) throws IOException {
    Libibmad libibmad = new Libibmad();
    String undotted = printed.replaceAll(":\\.+", ":");
    assertThat(Declarations.knownToLibibmad(layout))
        .allSatisfy(
            field -> {
              int theirField = libibmad.field(Declarations.FAMILIES.get(layout), field.name());
              String value = libibmad.print(theirField, data.getLong(field));
              assertThat(undotted).contains("\n" + field.name() + ":" + value + "\n");
            });
  }
}
