package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.LinkSettings;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;

/** What a device's registers hold at power-on, and how large its tables are. */
public final class FactorySettings {

  public static final int END_PORT_P_KEYS = 128;
  public static final int SWITCH_PORT_P_KEYS = 32;

  private static final int VL_CODE = 1 + Integer.numberOfTrailingZeros(DataPlane.DATA_VLS);
  private static final int GUIDS_PER_PORT = 8;
  private static final int MULTICAST_LIDS = Lids.PERMISSIVE - Lids.FIRST_MULTICAST;

  /** As 4.096 µs × 2^n: 268 ms. */
  private static final int RESPONSE_TIME = 16;

  private FactorySettings() {}

  /** What a node's ports can do. 2x came with HDR; an older node has it if it is seen to use it. */
  static int abilities(Node node, boolean uses2x) {
    int all = LinkAbilities.upTo(node.rate());
    boolean has2x = uses2x || node.rate().speed().compareTo(Speed.HDR) >= 0;
    return has2x ? all : all & ~LinkAbilities.of(Width.X2);
  }

  /** The registers of a physical port without an address. */
  static Struct portInfo(Node node, int abilities) {
    int mtu = PortInfo.mtuCode(node.mtu());
    Struct info =
        new Struct(Smp.DATA_BYTES)
            .set(PortInfo.STATE, PortState.DOWN.code())
            .set(PortInfo.PHYSICAL_STATE, PhysicalState.POLLING)
            .set(PortInfo.LINK_DOWN_DEFAULT, PhysicalState.POLLING)
            .set(PortInfo.MTU_CAP, mtu)
            .set(PortInfo.NEIGHBOR_MTU, mtu)
            .set(PortInfo.VL_CAP, VL_CODE)
            .set(PortInfo.OPERATIONAL_VLS, VL_CODE)
            .set(PortInfo.VL_ARBITRATION_HIGH_CAP, LinkSettings.ARBITRATION_ENTRIES)
            .set(PortInfo.VL_ARBITRATION_LOW_CAP, LinkSettings.ARBITRATION_ENTRIES);
    LinkAbilities.support(abilities, info);
    LinkAbilities.showActive(Rate.SLOWEST, info);
    return info;
  }

  /** The registers of an end port without an address, but for what port 0 has besides. */
  static Struct endPortInfo(Node node, int abilities) {
    Struct info =
        portInfo(node, abilities)
            .set(PortInfo.GID_PREFIX, PortInfo.DEFAULT_GID_PREFIX)
            .set(PortInfo.GUID_CAP, GUIDS_PER_PORT)
            .set(PortInfo.RESPONSE_TIME, RESPONSE_TIME);
    Capability.TRAPS.addTo(info);
    Capability.CAPABILITY_TRAP.addTo(info);
    Capability.SL_MAPPING.addTo(info);
    if (!node.isSwitch()) {
      Capability.CLIENT_REREGISTRATION.addTo(info);
    }
    Capability.SYSTEM_IMAGE_GUID.addTo(info);
    LinkAbilities.advertise(abilities, info);
    return info;
  }

  /** Port 0 has no link to train. A base port 0 has no state machine either, and always works. */
  static void makeManagementPort(Struct info, Node node) {
    PortState state = node.enhancedPort0() ? PortState.INIT : PortState.ACTIVE;
    info.set(PortInfo.STATE, state.code()).set(PortInfo.PHYSICAL_STATE, PhysicalState.LINK_UP);
    Capability.MULTICAST_TOP.addTo(info);
    Capability.SWITCH_P_KEY_TRAP.addTo(info);
    LinkAbilities.showActive(node.rate(), info);
  }

  static Struct switchInfo(Node node) {
    return new Struct(Smp.DATA_BYTES)
        .set(SwitchInfo.LINEAR_CAP, Lids.MAX_UNICAST + 1)
        .set(SwitchInfo.MULTICAST_CAP, MULTICAST_LIDS)
        .set(SwitchInfo.OPTIMIZED_SL_TO_VL, 1)
        .set(SwitchInfo.PARTITION_ENFORCEMENT_CAP, SWITCH_PORT_P_KEYS)
        .set(SwitchInfo.INBOUND_ENFORCEMENT_CAP, 1)
        .set(SwitchInfo.OUTBOUND_ENFORCEMENT_CAP, 1)
        .set(SwitchInfo.ENHANCED_PORT_0, node.enhancedPort0() ? 1 : 0);
  }
}
