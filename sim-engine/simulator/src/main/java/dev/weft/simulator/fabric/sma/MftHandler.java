package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.Port;

final class MftHandler implements AttributeHandler {
  @Override
  public boolean exists(Port arrival, int modifier) {
    return portsFromPosition(arrival, modifier) > 0;
  }

  @Override
  public void get(Port arrival, int modifier, Struct data) {

    Struct written = arrival.device().crossbar().multicastBlocks().get(place(modifier));
    if (written != null) {
      data.copyFrom(written);
    }
  }

  /** Bits for ports that the switch does not have read as 0. */
  @Override
  public int set(Port arrival, int modifier, Struct data) {
    int ports = Math.min(portsFromPosition(arrival, modifier), TableBlocks.PORTS_PER_MASK);

    Struct block = data.copy();
    for (int i = 0; i < TableBlocks.PORT_MASKS.length(); i++) {
      block.set(
          TableBlocks.PORT_MASKS, i, block.get(TableBlocks.PORT_MASKS, i) & ((1 << ports) - 1));
    }
    arrival.device().crossbar().multicastBlocks().put(place(modifier), block);
    return MadStatus.OK;
  }

  /** The modifier without its reserved bits. */
  private static int place(int modifier) {
    return TableBlocks.multicastModifier(
        TableBlocks.multicastBlock(modifier), TableBlocks.multicastPosition(modifier));
  }

  private static int portsFromPosition(Port arrival, int modifier) {
    int firstPort = TableBlocks.multicastPosition(modifier) * TableBlocks.PORTS_PER_MASK;
    return arrival.device().node().portCount() + 1 - firstPort;
  }
}
