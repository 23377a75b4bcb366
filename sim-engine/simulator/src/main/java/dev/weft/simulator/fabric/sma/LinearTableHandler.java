package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.routing.ForwardingTables;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Lids;

final class LinearTableHandler implements Handler {
  @Override
  public boolean isOfferedBy(Device device) {
    return device.isSwitch();
  }

  @Override
  public int get(Port arrival, int block, Struct data) {
    if (!exists(block)) {
      return MadStatus.INVALID_VALUE;
    }
    arrival.device().crossbar().readBlock(block, data);
    return MadStatus.OK;
  }

  @Override
  public int set(Port arrival, int block, Struct data) {
    if (!exists(block)) {
      return MadStatus.INVALID_VALUE;
    }
    arrival.device().crossbar().writeBlock(block, data);
    return MadStatus.OK;
  }

  private static boolean exists(int block) {
    return block >= 0 && block <= Lids.MAX_UNICAST / ForwardingTables.BLOCK_LIDS;
  }
}
