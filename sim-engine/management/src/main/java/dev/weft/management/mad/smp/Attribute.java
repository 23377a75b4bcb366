package dev.weft.management.mad.smp;

/** The attributes of subnet management. */
public enum Attribute {
  NOTICE(0x0002, "Notice"),
  NODE_DESCRIPTION(0x0010, "NodeDescription"),
  NODE_INFO(0x0011, "NodeInfo"),
  SWITCH_INFO(0x0012, "SwitchInfo"),
  GUID_INFO(0x0014, "GUIDInfo"),
  PORT_INFO(0x0015, "PortInfo"),
  P_KEY_TABLE(0x0016, "P_KeyTable"),
  SL_TO_VL_TABLE(0x0017, "SLtoVLMappingTable"),
  VL_ARBITRATION_TABLE(0x0018, "VLArbitrationTable"),
  LINEAR_FORWARDING_TABLE(0x0019, "LinearForwardingTable"),
  MULTICAST_FORWARDING_TABLE(0x001B, "MulticastForwardingTable"),
  SM_INFO(0x0020, "SMInfo"),
  AR_INFO(0xFF20, "ARInfo"),
  MLNX_EXT_PORT_INFO(0xFF90, "MlnxExtPortInfo"),
  // These are weft's own, since the layouts of NVIDIA's attributes for adaptive routing are not
  // public.
  PORT_GROUP_INFO(0xFFE0, "PortGroupInfo"),
  PORT_GROUP_TABLE(0xFFE1, "PortGroupTable"),
  LID_GROUP_TABLE(0xFFE2, "LidGroupTable");

  private final int id;
  private final String title;

  Attribute(int id, String title) {
    this.id = id;
    this.title = title;
  }

  /** Whether it is one of weft's own. A real device may take its id for anything. */
  public static boolean isSimulatedOnly(int id) {
    return id >= PORT_GROUP_INFO.id && id <= LID_GROUP_TABLE.id;
  }

  public int id() {
    return id;
  }

  @Override
  public String toString() {
    return title;
  }
}
