package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;

/** How an agent serves one attribute. Handlers hold no state; the device does. */
interface Handler {
  default boolean isOfferedBy(Device device) {
    return true;
  }

  /** Writes the attribute into {@code data}, which is all zeros, and returns a status. */
  int get(Port arrival, int modifier, Struct data);

  /** Applies {@code data} and returns a status. A refused Set changes nothing. */
  default int set(Port arrival, int modifier, Struct data) {
    return MadStatus.UNSUPPORTED_ATTRIBUTE;
  }

  /** A switch takes the port from the modifier; an end node ignores that and uses the arrival. */
  static int addressedPort(Port arrival, int portInModifier) {
    return arrival.device().isSwitch() ? portInModifier : arrival.number();
  }
}
