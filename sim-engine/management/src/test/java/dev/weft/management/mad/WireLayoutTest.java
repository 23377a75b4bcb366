package dev.weft.management.mad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CongestionLog;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import dev.weft.management.mad.dm.IoUnitInfo;
import dev.weft.management.mad.dm.ServiceEntries;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Where each field lies, by libibmad's account. */
class WireLayoutTest {
  private static final int ROUNDS = 64;

  private final Random random = new Random(1);

  @Test
  void everyDeclarationIsChecked() throws Exception {
    List<Layout> layouts = Declarations.constants(Layout.class);
    assertThat(layouts).hasSameElementsAs(Declarations.FAMILIES.keySet());
    assertThat(Declarations.constants(Field.class))
        .hasSameElementsAs(layouts.stream().flatMap(layout -> layout.fields().stream()).toList());
    assertThat(Declarations.constants(Column.class))
        .containsExactlyInAnyOrder(
            // Checked below.
            TableBlocks.GUIDS,
            TableBlocks.PORT_MASKS,
            TableBlocks.LANE_MAP,
            TableBlocks.TURNS,
            // libibmad has no fields for these entries, so IbsimBytesTest checks them.
            TableBlocks.OUTPUT_PORTS,
            TableBlocks.P_KEYS,
            TableBlocks.VL_OF_SL,
            TableBlocks.ARBITRATION_VLS,
            TableBlocks.ARBITRATION_WEIGHTS,
            // weft's own.
            PortGroups.GROUP_OF_LID,
            // ibsrpdm reads these.
            IoUnitInfo.SLOTS,
            ServiceEntries.IDS);
  }

  @TestFactory
  Stream<DynamicTest> everyFieldReadsAndWritesAsInLibibmad() throws IOException {
    Libibmad libibmad = new Libibmad();
    return Declarations.FAMILIES.keySet().stream()
        .sorted(Comparator.comparing(Declarations.FAMILIES::get))
        .flatMap(
            layout -> Declarations.knownToLibibmad(layout).map(f -> compare(libibmad, layout, f)));
  }

  @TestFactory
  Stream<DynamicTest> everyCounterLiesAsInLibibmad() throws IOException {
    Libibmad libibmad = new Libibmad();
    return Stream.of(Counter.values())
        .flatMap(
            counter ->
                Stream.concat(
                    counter.narrow().stream()
                        .map(slot -> compare(libibmad, Perf.LAYOUT, slot.field())),
                    Stream.of(compare(libibmad, Perf.EXTENDED_LAYOUT, counter.wide().field()))));
  }

  @TestFactory
  Stream<DynamicTest> everyDetailLiesAsInLibibmad() throws IOException {
    Libibmad libibmad = new Libibmad();
    assertThat(CounterDetail.LOOPING.attribute())
        .isEqualTo(libibmad.constant("IB_GSI_PORT_RCV_ERROR_DETAILS"));
    assertThat(CounterDetail.INACTIVE.attribute())
        .isEqualTo(libibmad.constant("IB_GSI_PORT_XMIT_DISCARD_DETAILS"));
    return Stream.of(CounterDetail.values())
        .map(detail -> compare(libibmad, Perf.LAYOUT, detail.slot().field()));
  }

  private DynamicTest compare(Libibmad libibmad, Layout layout, Field field) {
    String family = Declarations.FAMILIES.get(layout);
    return dynamicTest(
        family + " " + field.name(),
        () -> {
          int theirField = libibmad.field(family, field.name());
          for (int round = 0; round < ROUNDS; round++) {
            byte[] theirs = randomBytes(Mad.BYTES);
            Struct ours = copyOf(theirs);
            assertThat(ours.getLong(field))
                .as("reading %s", field)
                .isEqualTo(libibmad.get(theirs, theirField));

            long value = random.nextLong() & field.max();
            libibmad.set(theirs, theirField, value);
            ours.set(field, value);
            assertThat(ours.toByteArray()).as("writing %s", field).isEqualTo(theirs);
          }
        });
  }

  @Test
  void masksOfPortsLieAsInLibibmad() throws IOException {
    Libibmad libibmad = new Libibmad();
    byte[] theirs = randomBytes(Cc.DATA_BYTES);
    Struct ours = copyOf(theirs);
    Map.of(
            "IB_CC_SWITCH_CONGESTION_SETTING_VICTIM_MASK_F",
            SwitchCongestionSetting.victimMask(ours),
            "IB_CC_SWITCH_CONGESTION_SETTING_CREDIT_MASK_F",
            SwitchCongestionSetting.creditMask(ours),
            "IB_CC_CONGESTION_LOG_SWITCH_PORTMAP_F",
            CongestionLog.portMap(ours))
        .forEach(
            (name, mask) ->
                assertThat(libibmad.getArray(theirs, libibmad.constant(name)))
                    .as(name)
                    .startsWith(mask.toByteArray()));
  }

  /** The positions are those in libibmad/fields.c of later rdma-core releases. */
  @Test
  void xdrSpeedsShareByte56OfPortInfo() {
    assertThat(Declarations.NEWER_THAN_LIBIBMAD)
        .containsExactly(
            PortInfo.SPEED_EXT2_ACTIVE, PortInfo.SPEED_EXT2_SUPPORTED, PortInfo.SPEED_EXT2_ENABLED)
        .map(field -> new Struct(Smp.DATA_BYTES).set(field, field.max()).toByteArray())
        .map(bytes -> HexFormat.of().formatHex(bytes, 55, 58))
        .containsExactly("006000", "001800", "000700");
  }

  @Test
  void guidsLieAsInLibibmad() throws IOException {
    Libibmad libibmad = new Libibmad();
    byte[] theirs = randomBytes(Smp.DATA_BYTES);
    Struct ours = new Struct(Smp.DATA_BYTES);
    for (int i = 0; i < TableBlocks.GUIDS.length(); i++) {
      long guid = libibmad.get(theirs, libibmad.field("GI", "GUID" + i));
      assertThat(copyOf(theirs).get(TableBlocks.GUIDS, i)).isEqualTo(guid);
      ours.set(TableBlocks.GUIDS, i, guid);
    }
    assertThat(ours.toByteArray()).isEqualTo(theirs);
  }

  @Test
  void wholeMapsAndTurnsSpanTheirParts() {
    Struct map =
        new Struct(Smp.DATA_BYTES).set(TableBlocks.VL_OF_SL, 0, 3).set(TableBlocks.VL_OF_SL, 15, 5);
    Struct table =
        new Struct(Smp.DATA_BYTES)
            .set(TableBlocks.ARBITRATION_VLS, 31, 14)
            .set(TableBlocks.ARBITRATION_WEIGHTS, 31, 0x81);

    assertThat(map.get(TableBlocks.LANE_MAP, 0)).isEqualTo(0x3000_0000_0000_0005L);
    assertThat(table.get(TableBlocks.TURNS, 31)).isEqualTo(0xE81);
  }

  /** No stock tool fills a multicast table until hosts join. This is how ibroute reads one. */
  @Test
  void multicastMasksAreBigEndianWords() {
    Struct block = new Struct(Smp.DATA_BYTES);
    block.set(TableBlocks.PORT_MASKS, 0, 0x8001).set(TableBlocks.PORT_MASKS, 31, 0x0102);

    assertThat(HexFormat.of().formatHex(block.toByteArray())).matches("8001(0000){30}0102");
    assertThat(TableBlocks.multicastModifier(0x1FE, 15)).isEqualTo(0xF000_01FE);
    assertThat(TableBlocks.multicastBlock(0xF000_01FE)).isEqualTo(0x1FE);
    assertThat(TableBlocks.multicastPosition(0xF000_01FE)).isEqualTo(15);
  }

  @Test
  void aDirectedRequestIsWhatLibibmadTakesItFor() throws IOException {
    Libibmad libibmad = new Libibmad();
    DirectedRoute route = DirectedRoute.LOCAL.then(1).then(200);
    Mad mad = Smp.request(new Mad(), Mad.SET, Attribute.NODE_DESCRIPTION, 0, route);
    NodeDescription.write(mad.smpData(), "nœud 1");
    Smp.setReturnPath(mad, 2, 17);

    assertThat(libibmad.get(mad.bytes(), libibmad.constant("IB_DRSMP_HOPCNT_F"))).isEqualTo(2);
    assertThat(libibmad.getArray(mad.bytes(), libibmad.constant("IB_DRSMP_PATH_F")))
        .startsWith(0, 1, 200, 0);
    assertThat(libibmad.getArray(mad.bytes(), libibmad.constant("IB_DRSMP_RPATH_F")))
        .startsWith(0, 0, 17, 0);
    assertThat(Arrays.copyOfRange(mad.bytes(), 64, 128)).startsWith("nœud 1\0".getBytes(UTF_8));
    assertThat(Smp.initialPath(mad, 2)).isEqualTo(200);
    assertThat(Smp.returnPath(mad, 2)).isEqualTo(17);
  }

  private byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static Struct copyOf(byte[] bytes) {
    return new Struct(bytes.clone(), 0, bytes.length);
  }
}
