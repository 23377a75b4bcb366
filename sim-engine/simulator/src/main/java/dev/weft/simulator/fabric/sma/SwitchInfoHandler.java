package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.simulator.fabric.device.Port;
import java.util.List;

/**
 * SwitchInfo. PortStateChange is set when a link comes up or drops, but not by a Set on one of the
 * switch's own ports. Writing 1 clears it.
 */
final class SwitchInfoHandler implements AttributeHandler {
  private static final List<Field> WRITABLE =
      List.of(
          SwitchInfo.LINEAR_TOP,
          SwitchInfo.DEFAULT_PORT,
          SwitchInfo.DEFAULT_MULTICAST_PRIMARY_PORT,
          SwitchInfo.DEFAULT_MULTICAST_OTHER_PORT,
          SwitchInfo.LIFE_TIME,
          SwitchInfo.MULTICAST_TOP);

  @Override
  public void get(Port arrival, int modifier, Struct data) {
    data.copyFrom(arrival.device().crossbar().info());
  }

  @Override
  public int set(Port arrival, int modifier, Struct data) {
    Struct info = arrival.device().crossbar().info();
    if (data.get(SwitchInfo.LINEAR_TOP) >= info.get(SwitchInfo.LINEAR_CAP)) {
      return MadStatus.INVALID_VALUE;
    }
    for (Field field : WRITABLE) {
      info.copyField(field, data);
    }
    arrival.device().crossbar().followInfo();
    if (data.get(SwitchInfo.PORT_STATE_CHANGE) == 1) {
      info.set(SwitchInfo.PORT_STATE_CHANGE, 0);
    }
    return MadStatus.OK;
  }
}
