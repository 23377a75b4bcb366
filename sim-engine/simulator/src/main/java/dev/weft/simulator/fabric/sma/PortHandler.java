package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.device.Port;

/** An attribute of one port, which the modifier chooses. */
abstract class PortHandler implements AttributeHandler {
  abstract void read(Port port, Port arrival, Struct data);

  /** Applies the data, or returns false and changes nothing. */
  abstract boolean write(Port port, Struct data);

  @Override
  public final boolean exists(Port arrival, int modifier) {
    return arrival.device().hasPort(number(arrival, modifier));
  }

  @Override
  public final void get(Port arrival, int modifier, Struct data) {
    read(arrival.device().port(number(arrival, modifier)), arrival, data);
  }

  /** An end node's port can be read through another of its ports, but not written. */
  @Override
  public final int set(Port arrival, int modifier, Struct data) {
    Port port = arrival.device().port(number(arrival, modifier));
    return port.endPort().equals(arrival.endPort()) && write(port, data)
        ? MadStatus.OK
        : MadStatus.INVALID_VALUE;
  }

  /** 0 is a switch's management port, but on an end node the port that the SMP came in by. */
  private static int number(Port arrival, int modifier) {
    int number = modifier & ~PortInfo.KNOWS_EXTENDED_SPEEDS;
    return number == 0 ? arrival.endPort().number() : number;
  }
}
