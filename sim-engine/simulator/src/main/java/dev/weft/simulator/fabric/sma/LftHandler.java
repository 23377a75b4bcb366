package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Lft;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Lids;

final class LftHandler implements AttributeHandler {

  @Override
  public void get(Port arrival, int block, Struct data) {

    arrival.device().crossbar().readBlock(block, data);
  }

  @Override
  public int set(Port arrival, int block, Struct data) {

    arrival.device().crossbar().writeBlock(block, data);
    return MadStatus.OK;
  }

  @Override
  public boolean exists(Port arrival, int block) {
    return block >= 0 && block <= Lids.MAX_UNICAST / Lft.BLOCK_LIDS;
  }
}
