package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.Port;

/** The one block of a port's GUIDs. Its first entry is the port's own, and cannot be written. */
final class GuidTableHandler implements AttributeHandler {
  @Override
  public boolean exists(Port arrival, int block) {
    return block == 0;
  }

  @Override
  public void get(Port arrival, int block, Struct data) {
    Struct written = arrival.device().guidTables().get(arrival.endPort().number());
    if (written != null) {
      data.copyFrom(written);
    }
    data.set(TableBlocks.GUIDS, 0, arrival.device().node().endPort(arrival.number()).guid());
  }

  @Override
  public int set(Port arrival, int block, Struct data) {
    arrival.device().guidTables().put(arrival.endPort().number(), data.copy());
    arrival.endPort().noteChange();
    return MadStatus.OK;
  }
}
