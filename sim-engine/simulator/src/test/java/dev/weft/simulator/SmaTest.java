package dev.weft.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Node;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmaTest {
  private static final DirectedRoute HOST = Lab.route();
  private static final DirectedRoute SWITCH = Lab.route(1);

  @AutoClose private final Lab lab = Lab.of(SmallFabrics.ONE_SWITCH);

  @Test
  void localPortNumIsThePortThatTheSmpCameInBy() {
    assertThat(lab.get(SWITCH, Attribute.NODE_INFO, 0).get(NodeInfo.ARRIVAL_PORT)).isEqualTo(2);
    for (int port : new int[] {0, 2, 8, 20 | PortInfo.KNOWS_EXTENDED_SPEEDS}) {
      assertThat(lab.get(SWITCH, Attribute.PORT_INFO, port).get(PortInfo.ARRIVAL_PORT))
          .isEqualTo(2);
    }
  }

  @Test
  void nodeInfoDescribesTheNodeAndThePortEntered() {
    Node node = lab.topology().node(lab.topology().origin());
    Struct info = lab.on("a/mlx5_0:2").get(HOST, Attribute.NODE_INFO, 0);
    assertThat(info.get(NodeInfo.NODE_TYPE)).isOne();
    assertThat(info.get(NodeInfo.PORT_COUNT)).isEqualTo(2);
    assertThat(info.getLong(NodeInfo.NODE_GUID)).isEqualTo(node.guid());
    assertThat(info.getLong(NodeInfo.PORT_GUID)).isEqualTo(node.endPort(2).guid());
  }

  @Test
  void whatAnAgentDoesNotServeGetsTheRightStatus() {
    assertThat(status(get(HOST, Attribute.SWITCH_INFO))).isEqualTo(0x0C);
    assertThat(status(get(HOST, Attribute.LINEAR_FORWARDING_TABLE))).isEqualTo(0x0C);
    assertThat(status(get(SWITCH, Attribute.SM_INFO))).isEqualTo(0x0C);
    assertThat(status(get(SWITCH, Attribute.NODE_INFO).set(Mad.ATTRIBUTE, 0x99))).isEqualTo(0x0C);
    assertThat(status(get(SWITCH, Attribute.NODE_INFO).set(Mad.METHOD, Mad.SET))).isEqualTo(0x0C);
    assertThat(status(get(SWITCH, Attribute.NODE_INFO).set(Mad.METHOD, 0x12))).isEqualTo(0x08);
    assertThat(status(get(SWITCH, Attribute.NODE_INFO).set(Mad.CLASS_VERSION, 2))).isEqualTo(0x04);
  }

  @ParameterizedTest
  @CsvSource({
    "LINEAR_FORWARDING_TABLE,    767,        0,          768",
    "MULTICAST_FORWARDING_TABLE, 0x000001FF, 0x100001FF, 0x20000000",
    "P_KEY_TABLE,                0x00000003, 0x00000002, 0x00000004",
    "P_KEY_TABLE,                0x00080000, 0x00090000, 0x00080001",
    "P_KEY_TABLE,                0x00140000, 0x00000000, 0x00150000",
    "SL_TO_VL_TABLE,             0x0208,     0x0802,     0x0215",
    "VL_ARBITRATION_TABLE,       0x00010008, 0x00030008, 0x00020008",
    "VL_ARBITRATION_TABLE,       0x00030008, 0x00030009, 0x00030015",
  })
  void eachBlockOfATableKeepsItsOwnValue(Attribute table, int block, int other, int missing) {
    byte[] otherBefore = lab.get(SWITCH, table, other).toByteArray();
    Struct data = new Struct(Smp.DATA_BYTES).set(TableBlocks.P_KEYS, 1, 0x0213);

    Mad response = lab.set(SWITCH, table, block, data);

    assertThat(response.get(Smp.STATUS)).isZero();
    assertThat(response.smpData().toByteArray()).isEqualTo(data.toByteArray());
    assertThat(lab.get(SWITCH, table, block).toByteArray()).isEqualTo(data.toByteArray());
    assertThat(lab.get(SWITCH, table, other).toByteArray()).isEqualTo(otherBefore);
    assertThat(lab.set(SWITCH, table, missing, data).get(Smp.STATUS)).isEqualTo(0x1C);
    assertThat(lab.tryGet(SWITCH, table, missing).get(Smp.STATUS)).isEqualTo(0x1C);
  }

  @Test
  void tablesStartWithTheDefaultPartitionAndNoRoutes() {
    assertThat(lab.get(HOST, Attribute.P_KEY_TABLE, 0).toByteArray()).startsWith(0xFF, 0xFF, 0, 0);
    assertThat(lab.get(HOST, Attribute.SL_TO_VL_TABLE, 0).toByteArray())
        .startsWith(0x01, 0x23, 0x45, 0x67, 0x01, 0x23, 0x45, 0x67);
    assertThat(lab.get(SWITCH, Attribute.LINEAR_FORWARDING_TABLE, 3).toByteArray())
        .containsOnly(0xFF);
  }

  @Test
  void aPortsOwnGuidCannotBeOverwritten() {
    long own = lab.get(HOST, Attribute.NODE_INFO, 0).getLong(NodeInfo.PORT_GUID);
    Struct guids =
        new Struct(Smp.DATA_BYTES).set(TableBlocks.GUIDS, 0, 5).set(TableBlocks.GUIDS, 1, 6);
    Struct held = lab.set(HOST, Attribute.GUID_INFO, 0, guids).smpData();
    assertThat(held.get(TableBlocks.GUIDS, 0)).isEqualTo(own);
    assertThat(held.get(TableBlocks.GUIDS, 1)).isEqualTo(6);
    assertThat(lab.tryGet(HOST, Attribute.GUID_INFO, 1).get(Smp.STATUS)).isEqualTo(0x1C);
  }

  @Test
  void multicastEntriesAreReadBackWithoutPortsThatDoNotExist() {
    lab.sweep();
    Struct info = lab.get(SWITCH, Attribute.SWITCH_INFO, 0);
    lab.set(SWITCH, Attribute.SWITCH_INFO, 0, info.set(SwitchInfo.MULTICAST_TOP, 0xC021));
    Struct masks = new Struct(Smp.DATA_BYTES).set(TableBlocks.PORT_MASKS, 1, 0xFFF1);
    lab.set(
        SWITCH, Attribute.MULTICAST_FORWARDING_TABLE, TableBlocks.multicastModifier(1, 1), masks);

    assertThat(lab.survey().tables().get(0).multicastPorts())
        .hasToString("{" + 0xC021 + "={16, 20}}");
  }

  @Test
  void switchInfoRefusesATopBeyondItsCapacityAndKeepsItsCapacities() {
    Struct info = lab.get(SWITCH, Attribute.SWITCH_INFO, 0);
    Mad refused =
        lab.set(SWITCH, Attribute.SWITCH_INFO, 0, info.set(SwitchInfo.LINEAR_TOP, 0xC000));
    assertThat(refused.get(Smp.STATUS)).isEqualTo(0x1C);
    assertThat(refused.smpData().get(SwitchInfo.LINEAR_TOP)).isZero();

    info.set(SwitchInfo.LINEAR_TOP, 9)
        .set(SwitchInfo.LINEAR_CAP, 10)
        .set(SwitchInfo.PORT_STATE_CHANGE, 0);
    Struct held = lab.set(SWITCH, Attribute.SWITCH_INFO, 0, info).smpData();
    assertThat(held.get(SwitchInfo.LINEAR_CAP)).isEqualTo(0xC000);
    assertThat(held.get(SwitchInfo.PORT_STATE_CHANGE)).as("only a 1 clears it").isOne();
  }

  @Property(seed = "1", tries = 30)
  void noRequestCanCrashADevice(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 100; i++) {
      Attribute attribute = Attribute.values()[random.nextInt(Attribute.values().length)];
      int modifier = random.nextBoolean() ? random.nextInt() : random.nextInt() & 0x8003_0307;
      Mad request = Smp.request(new Mad(), 1 + random.nextInt(2), attribute, modifier, SWITCH);
      for (int flips = random.nextInt(40); flips > 0; flips--) {
        request.bytes()[random.nextInt(Mad.BYTES)] = (byte) random.nextInt();
      }
      lab.exchange(request);
    }
    assertThat(lab.get(HOST, Attribute.NODE_INFO, 0).get(NodeInfo.PORT_COUNT)).isEqualTo(2);
  }

  private static Mad get(DirectedRoute route, Attribute attribute) {
    return Smp.request(new Mad(), Mad.GET, attribute, 0, route);
  }

  private int status(Mad request) {
    return lab.exchange(request).orElseThrow().get(Smp.STATUS);
  }
}
