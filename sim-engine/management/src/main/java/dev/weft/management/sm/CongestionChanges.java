package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The fields in which a device's settings for congestion control differ from the manager's. */
final class CongestionChanges {
  private static final Field VICTIM_BIT = new Field("Victim_Mask", 0, 1);

  private final SubnetPort port;
  private final List<DryRun.Change> changes = new ArrayList<>();

  private CongestionChanges(SubnetPort port) {
    this.port = port;
  }

  static List<DryRun.Change> between(
      SubnetPort port, CcAttribute attribute, int modifier, Struct held, Struct wanted) {
    CongestionChanges found = new CongestionChanges(port);
    switch (attribute) {
      case SWITCH_SETTING -> found.compareSwitch(held, wanted);
      case CA_SETTING -> found.compareAdapter(held, wanted);
      case TABLE -> found.compareTable(modifier, held, wanted);
      default -> throw new IllegalArgumentException("the manager does not write " + attribute);
    }
    return found.changes;
  }

  private void compareSwitch(Struct held, Struct wanted) {
    compare(
        () -> port.node().toString(),
        List.of(
            SwitchCongestionSetting.THRESHOLD,
            SwitchCongestionSetting.PACKET_SIZE,
            SwitchCongestionSetting.MARKING_RATE),
        held,
        wanted);
    BigInteger before = Cc.readMask(SwitchCongestionSetting.victimMask(held));
    BigInteger after = Cc.readMask(SwitchCongestionSetting.victimMask(wanted));
    for (SubnetPort exit : port.exits()) {
      boolean isVictim = after.testBit(exit.number());
      if (before.testBit(exit.number()) != isVictim) {
        changes.add(
            new DryRun.Change(exit.toString(), VICTIM_BIT, isVictim ? 0 : 1, isVictim ? 1 : 0));
      }
    }
  }

  private void compareAdapter(Struct held, Struct wanted) {
    compare(port::toString, List.of(CaCongestionSetting.PORT_CONTROL), held, wanted);
    compareFirst(
        IntStream.range(0, Cc.SERVICE_LEVELS),
        " SL ",
        CaCongestionSetting.ENTRY,
        level -> CaCongestionSetting.entry(held, level),
        level -> CaCongestionSetting.entry(wanted, level));
  }

  /** The limit is in each block. Entries beyond it may hold anything. */
  private void compareTable(int block, Struct held, Struct wanted) {
    if (block == 0) {
      compare(port::toString, List.of(CongestionControlTable.LIMIT), held, wanted);
    }
    int first = block * CongestionControlTable.BLOCK_ENTRIES;
    int end =
        Math.min(
            first + CongestionControlTable.BLOCK_ENTRIES,
            wanted.get(CongestionControlTable.LIMIT) + 1);
    compareFirst(
        IntStream.range(first, end),
        " entry ",
        CongestionControlTable.ENTRY,
        index -> CongestionControlTable.entry(held, index),
        index -> CongestionControlTable.entry(wanted, index));
  }

  /**
   * The first entry that differs stands for the rest, or a large fabric's list would have millions.
   */
  private void compareFirst(
      IntStream indexes,
      String label,
      Layout entry,
      IntFunction<Struct> held,
      IntFunction<Struct> wanted) {
    List<Field> fields = entry.fields();
    indexes
        .filter(
            index ->
                fields.stream()
                    .anyMatch(
                        field -> held.apply(index).get(field) != wanted.apply(index).get(field)))
        .findFirst()
        .ifPresent(
            index ->
                compare(
                    () -> port + label + index, fields, held.apply(index), wanted.apply(index)));
  }

  private void compare(Supplier<String> place, List<Field> fields, Struct held, Struct wanted) {
    for (Field field : fields) {
      if (held.get(field) != wanted.get(field)) {
        changes.add(new DryRun.Change(place.get(), field, held.get(field), wanted.get(field)));
      }
    }
  }
}
