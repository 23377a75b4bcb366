package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.simulator.fabric.device.Port;

/** How the SMA serves one attribute. A handler holds no state; the device does. */
interface AttributeHandler {
  /** Whether the device has the port or block that an attribute modifier selects. */
  default boolean exists(Port arrival, int modifier) {
    return true;
  }

  /** Writes the attribute into {@code data}, which is all zeros. */
  void get(Port arrival, int modifier, Struct data);

  /** Applies {@code data} and returns a status. A refused Set changes nothing. */
  default int set(Port arrival, int modifier, Struct data) {
    return MadStatus.UNSUPPORTED_ATTRIBUTE;
  }

  /** A switch takes the port from the modifier; an end node uses the port of arrival. */
  static int addressedPort(Port arrival, int portInModifier) {
    return arrival.device().isSwitch() ? portInModifier : arrival.number();
  }
}
