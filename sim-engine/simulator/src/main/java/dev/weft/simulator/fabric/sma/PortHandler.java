package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.device.Port;
import org.jspecify.annotations.Nullable;

/** An attribute of one port, which the modifier chooses. */
abstract class PortHandler implements Handler {
  abstract void read(Port port, Port arrival, Struct data);

  /** Applies the data, or returns false and changes nothing. */
  abstract boolean write(Port port, Struct data);

  @Override
  public final int get(Port arrival, int modifier, Struct data) {
    Port port = addressed(arrival, modifier);
    if (port == null) {
      return MadStatus.INVALID_VALUE;
    }
    read(port, arrival, data);
    return MadStatus.OK;
  }

  /** An end node's port can be read through another of its ports, but not written. */
  @Override
  public final int set(Port arrival, int modifier, Struct data) {
    Port port = addressed(arrival, modifier);
    return port != null && port.endPort().equals(arrival.endPort()) && write(port, data)
        ? MadStatus.OK
        : MadStatus.INVALID_VALUE;
  }

  /** 0 is a switch's management port, but on an end node the port that the SMP came in by. */
  private static @Nullable Port addressed(Port arrival, int modifier) {
    int number = modifier & ~PortInfo.KNOWS_EXTENDED_SPEEDS;
    if (number == 0) {
      return arrival.endPort();
    }
    return arrival.device().hasPort(number) ? arrival.device().port(number) : null;
  }
}
