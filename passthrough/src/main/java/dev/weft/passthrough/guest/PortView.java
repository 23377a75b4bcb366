package dev.weft.passthrough.guest;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.LiveFabric;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.nio.ByteBuffer;
import java.util.List;

/** What a driver shows of a port at one time: {@code struct weft_port_info}. */
record PortView(Struct info, Rate rate, LongList guids, IntList partitionKeys) {
  static final int BYTES = 360;

  static PortView of(PortRef port, LiveFabric fabric) {
    return new PortView(
        fabric.portInfo(port),
        fabric.shownRate(port),
        LongList.of(fabric.guids(port)),
        IntList.of(fabric.partitionKeys(port)));
  }

  /** The events that tell of the change, as a mask. */
  int eventsSince(PortView earlier) {
    return event(
            isActive() ? GuestProtocol.EVENT_PORT_ACTIVE : GuestProtocol.EVENT_PORT_ERR,
            isActive() != earlier.isActive())
        | event(
            GuestProtocol.EVENT_LID_CHANGE,
            differs(earlier, PortInfo.LID) || differs(earlier, PortInfo.LMC))
        | event(
            GuestProtocol.EVENT_SM_CHANGE,
            differs(earlier, PortInfo.SM_LID) || differs(earlier, PortInfo.SM_SL))
        | event(GuestProtocol.EVENT_PKEY_CHANGE, !partitionKeys.equals(earlier.partitionKeys))
        | event(
            GuestProtocol.EVENT_GID_CHANGE,
            differs(earlier, PortInfo.GID_PREFIX) || !guids.equals(earlier.guids));
  }

  /** From the capability mask on. */
  void write(ByteBuffer out) {
    out.putInt(info.get(PortInfo.CAPABILITIES))
        .putChar((char) info.get(PortInfo.LID))
        .putChar((char) info.get(PortInfo.SM_LID))
        .putChar((char) speedCode())
        .put((byte) widthCode());
    for (Field field :
        List.of(
            PortInfo.STATE,
            PortInfo.PHYSICAL_STATE,
            PortInfo.LMC,
            PortInfo.SM_SL,
            PortInfo.SUBNET_TIMEOUT,
            PortInfo.MTU_CAP,
            PortInfo.NEIGHBOR_MTU,
            PortInfo.VL_CAP)) {
      out.put((byte) info.get(field));
    }
    out.put((byte) 0).putLong(Long.reverseBytes(info.getLong(PortInfo.GID_PREFIX)));
    guids.longStream().forEach(guid -> out.putLong(Long.reverseBytes(guid)));
    partitionKeys.intStream().forEach(key -> out.putChar((char) key));
  }

  private boolean isActive() {
    return PortState.of(info) == PortState.ACTIVE;
  }

  private boolean differs(PortView other, Field field) {
    return info.getLong(field) != other.info.getLong(field);
  }

  private static int event(int type, boolean isRaised) {
    return isRaised ? 1 << type : 0;
  }

  @SuppressWarnings("EnumOrdinal") // Linux has a bit for each speed, in the same order.
  private int speedCode() {
    return 1 << rate.speed().ordinal();
  }

  private int widthCode() {
    return switch (rate.width()) {
      case X1 -> 1;
      case X4 -> 2;
      case X8 -> 4;
      case X12 -> 8;
      case X2 -> 16;
    };
  }
}
