package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.simulator.fabric.device.AdaptiveRouter;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Lids;

/** The three attributes of adaptive routing. */
final class PortGroupHandlers {
  private PortGroupHandlers() {}

  static final class Info implements AttributeHandler {
    @Override
    public void get(Port arrival, int modifier, Struct data) {
      routerOf(arrival).describe(data);
    }

    @Override
    public int set(Port arrival, int modifier, Struct data) {
      routerOf(arrival).configure(data);
      return MadStatus.OK;
    }
  }

  static final class GroupTable implements AttributeHandler {
    @Override
    public boolean exists(Port arrival, int block) {
      return block >= 0 && block < PortGroups.MOST_GROUPS / PortGroups.BLOCK_GROUPS;
    }

    @Override
    public void get(Port arrival, int block, Struct data) {
      data.copyFrom(routerOf(arrival).groups().groupBlock(block));
    }

    @Override
    public int set(Port arrival, int block, Struct data) {
      routerOf(arrival)
          .change(
              groups -> groups.storeGroupBlock(block, data, arrival.device().node().portCount()));
      return MadStatus.OK;
    }
  }

  static final class LidTable implements AttributeHandler {
    @Override
    public boolean exists(Port arrival, int block) {
      return block >= 0 && block <= Lids.MAX_UNICAST / PortGroups.GROUP_OF_LID.length();
    }

    @Override
    public void get(Port arrival, int block, Struct data) {
      data.copyFrom(routerOf(arrival).groups().lidBlock(block));
    }

    @Override
    public int set(Port arrival, int block, Struct data) {
      routerOf(arrival).change(groups -> groups.storeLidBlock(block, data));
      return MadStatus.OK;
    }
  }

  private static AdaptiveRouter routerOf(Port arrival) {
    return arrival.device().adaptiveRouter();
  }
}
