package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.FieldSet;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.LinkRates;
import dev.weft.management.mad.smp.PortInfo;
import java.util.List;

/**
 * A PortInfo field that enables some of the widths or speeds that another says are supported.
 * Writing 0 keeps it and writing all ones enables everything. It counts from the next training.
 *
 * @param none the value that enables nothing, or 0 if there is no such value
 */
record EnabledField(Field enabled, Field supported, int none) {
  static final List<EnabledField> ALL =
      List.of(
          new EnabledField(PortInfo.WIDTH_ENABLED, PortInfo.WIDTH_SUPPORTED, 0),
          new EnabledField(PortInfo.SPEED_ENABLED, PortInfo.SPEED_SUPPORTED, 0),
          new EnabledField(
              PortInfo.SPEED_EXT_ENABLED, PortInfo.SPEED_EXT_SUPPORTED, LinkRates.EXT_DISABLED),
          new EnabledField(PortInfo.SPEED_EXT2_ENABLED, PortInfo.SPEED_EXT2_SUPPORTED, 0));

  private static final FieldSet ENABLED =
      FieldSet.of(ALL.stream().map(EnabledField::enabled).toArray(Field[]::new));

  /** Most Sets keep them all. */
  static boolean isAnySetIn(Struct wanted) {
    return wanted.hasAny(ENABLED);
  }

  boolean accepts(Struct wanted, Struct held) {
    int value = wanted.get(enabled);
    return value == none || value == enabled.max() || (value & ~held.get(supported)) == 0;
  }

  void apply(Struct wanted, Struct held) {
    int value = wanted.get(enabled);
    if (value != 0) {
      held.set(enabled, value == enabled.max() ? held.get(supported) : value);
    }
  }
}
