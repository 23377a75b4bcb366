package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.FieldSet;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Lids;
import java.util.List;

/**
 * PortInfo. Only training reaches Init. A Set may ask for Armed from Init, for Active from Armed
 * once the far end is at least Armed, or for Down, after which the link trains again. It may also
 * disable or enable the port.
 *
 * <p>A Set gets status 0x001c and changes nothing if it asks for any other state, for a physical
 * state together with Armed or Active, for a width, speed, VL count or MTU that the port lacks, or
 * for a LID or SM LID that is not unicast. A base port 0 ignores the fields of a link.
 */
final class PortInfoHandler extends PortHandler {
  private static final FieldSet END_PORT_SETTINGS =
      FieldSet.of(
          PortInfo.M_KEY,
          PortInfo.M_KEY_LEASE,
          PortInfo.M_KEY_PROTECTION,
          PortInfo.GID_PREFIX,
          PortInfo.LID,
          PortInfo.LMC,
          PortInfo.SM_LID,
          PortInfo.SM_SL,
          PortInfo.SUBNET_TIMEOUT);
  private static final FieldSet LINK_SETTINGS =
      FieldSet.of(
          PortInfo.NEIGHBOR_MTU,
          PortInfo.VL_HIGH_LIMIT,
          PortInfo.LOCAL_PHY_ERRORS,
          PortInfo.OVERRUN_ERRORS);
  private static final FieldSet SWITCH_PORT_SETTINGS =
      FieldSet.of(
          PortInfo.VL_STALL_COUNT,
          PortInfo.HEAD_OF_QUEUE_LIFE,
          PortInfo.ENFORCE_PARTITIONS_INBOUND,
          PortInfo.ENFORCE_PARTITIONS_OUTBOUND);
  private static final List<Field> CLEARED_IF_ZERO =
      List.of(PortInfo.M_KEY_VIOLATIONS, PortInfo.P_KEY_VIOLATIONS, PortInfo.Q_KEY_VIOLATIONS);
  private static final List<Field> KEPT_IF_ZERO =
      List.of(PortInfo.OPERATIONAL_VLS, PortInfo.LINK_DOWN_DEFAULT);

  private static final FieldSet UNUSED_ON_BASE_PORT_0 =
      FieldSet.of(
          PortInfo.STATE,
          PortInfo.PHYSICAL_STATE,
          PortInfo.LINK_DOWN_DEFAULT,
          PortInfo.MTU_CAP,
          PortInfo.NEIGHBOR_MTU,
          PortInfo.VL_CAP,
          PortInfo.OPERATIONAL_VLS,
          PortInfo.VL_ARBITRATION_HIGH_CAP,
          PortInfo.VL_ARBITRATION_LOW_CAP,
          PortInfo.WIDTH_SUPPORTED,
          PortInfo.WIDTH_ENABLED,
          PortInfo.WIDTH_ACTIVE,
          PortInfo.SPEED_SUPPORTED,
          PortInfo.SPEED_ENABLED,
          PortInfo.SPEED_ACTIVE,
          PortInfo.SPEED_EXT_SUPPORTED,
          PortInfo.SPEED_EXT_ENABLED,
          PortInfo.SPEED_EXT_ACTIVE,
          PortInfo.SPEED_EXT2_SUPPORTED,
          PortInfo.SPEED_EXT2_ENABLED,
          PortInfo.SPEED_EXT2_ACTIVE);

  @Override
  void read(Port port, Port arrival, Struct data) {
    data.copyFrom(port.info());
    data.set(PortInfo.ARRIVAL_PORT, arrival.number());
    if (port.isBasePort0()) {
      data.clear(UNUSED_ON_BASE_PORT_0);
    }
  }

  @Override
  boolean write(Port port, Struct wanted) {
    Struct held = port.info();
    boolean isEndPort = port.equals(port.endPort());
    if (isEndPort && !isValidAddress(wanted)) {
      return false;
    }
    if (port.isBasePort0()) {
      held.copyFields(END_PORT_SETTINGS, wanted);
      serveRequests(port, wanted);
      port.followInfo();
      return true;
    }
    if (!isValidLink(wanted, held) || !isValidTransition(port, wanted)) {
      return false;
    }
    int activeLid = activeLid(port);
    held.copyFields(isEndPort ? END_PORT_SETTINGS : SWITCH_PORT_SETTINGS, wanted);
    held.copyFields(LINK_SETTINGS, wanted);
    for (Field field : KEPT_IF_ZERO) {
      if (wanted.get(field) != 0) {
        held.copyField(field, wanted);
      }
    }

    if (EnabledField.isAnySetIn(wanted)) {
      EnabledField.ALL.forEach(field -> field.apply(wanted, held));
    }
    if (isEndPort) {
      serveRequests(port, wanted);
    }
    changeState(port, wanted.get(PortInfo.STATE), wanted.get(PortInfo.PHYSICAL_STATE));
    port.followInfo();
    if (isEndPort && activeLid(port) != activeLid) {
      port.device().tell(port, Device.Software::followPort);
    }
    return true;
  }

  private static int activeLid(Port port) {
    return port.state() == PortState.ACTIVE ? port.info().get(PortInfo.LID) : Lids.NONE;
  }

  /** What a Set asks an end port to do, rather than to hold. */
  private static void serveRequests(Port port, Struct wanted) {
    for (Field field : CLEARED_IF_ZERO) {
      if (wanted.get(field) == 0) {
        port.info().set(field, 0);
      }
    }
    if (wanted.has(PortInfo.CLIENT_REREGISTER, 1)
        && Capability.CLIENT_REREGISTRATION.isIn(port.info())) {
      port.device().tell(port, Device.Software::reregister);
    }
  }

  private static boolean isValidAddress(Struct wanted) {
    return Lids.isUnicast(wanted.get(PortInfo.LID)) && Lids.isUnicast(wanted.get(PortInfo.SM_LID));
  }

  private static boolean isValidLink(Struct wanted, Struct held) {
    if (EnabledField.isAnySetIn(wanted)
        && !EnabledField.ALL.stream().allMatch(field -> field.accepts(wanted, held))) {
      return false;
    }
    int mtu = wanted.get(PortInfo.NEIGHBOR_MTU);
    return mtu != 0
        && mtu <= held.get(PortInfo.MTU_CAP)
        && wanted.get(PortInfo.OPERATIONAL_VLS) <= held.get(PortInfo.VL_CAP)
        && wanted.get(PortInfo.LINK_DOWN_DEFAULT) <= PhysicalState.POLLING;
  }

  private static boolean isValidTransition(Port port, Struct wanted) {
    int state = wanted.get(PortInfo.STATE);
    int physical = wanted.get(PortInfo.PHYSICAL_STATE);
    return state <= PortState.DOWN.code()
        ? physical <= PhysicalState.DISABLED
        : physical == PortState.NO_CHANGE && port.canAdvanceTo(state);
  }

  private static void changeState(Port port, int state, int physical) {
    if (physical != PortState.NO_CHANGE) {
      port.takeDown(physical);
    } else if (state > PortState.DOWN.code()) {
      port.advanceTo(state);
    } else if (state == PortState.DOWN.code() && port.state() != PortState.DOWN) {
      port.takeDown(port.info().get(PortInfo.LINK_DOWN_DEFAULT));
    }
  }
}
