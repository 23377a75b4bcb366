package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;
import dev.weft.topology.Mtu;
import java.util.Optional;

/** A port's address, capabilities and state. A switch keeps its address on port 0. */
public final class PortInfo {
  public static final Layout LAYOUT = new Layout();
  public static final Field M_KEY = LAYOUT.field("Mkey", 0, 64);
  public static final Field GID_PREFIX = LAYOUT.field("GidPrefix", 64, 64);
  public static final Field LID = LAYOUT.field("Lid", 128, 16);
  public static final Field SM_LID = LAYOUT.field("SMLid", 144, 16);
  public static final Field CAPABILITIES = LAYOUT.field("CapMask", 160, 32);
  public static final Field DIAG_CODE = LAYOUT.field("DiagCode", 192, 16);
  public static final Field M_KEY_LEASE = LAYOUT.field("MkeyLeasePeriod", 208, 16);

  /** LocalPortNum: the port that the SMP came in by, not the one described. */
  public static final Field ARRIVAL_PORT = LAYOUT.field("LocalPort", 224, 8);

  public static final Field WIDTH_ENABLED = LAYOUT.field("LinkWidthEnabled", 232, 8);
  public static final Field WIDTH_SUPPORTED = LAYOUT.field("LinkWidthSupported", 240, 8);
  public static final Field WIDTH_ACTIVE = LAYOUT.field("LinkWidthActive", 248, 8);
  public static final Field SPEED_SUPPORTED = LAYOUT.field("LinkSpeedSupported", 256, 4);
  public static final Field STATE = LAYOUT.field("LinkState", 260, 4);
  public static final Field PHYSICAL_STATE = LAYOUT.field("PhysLinkState", 264, 4);
  public static final Field LINK_DOWN_DEFAULT = LAYOUT.field("LinkDownDefState", 268, 4);
  public static final Field M_KEY_PROTECTION = LAYOUT.field("ProtectBits", 272, 2);
  public static final Field LMC = LAYOUT.field("LMC", 277, 3);
  public static final Field SPEED_ACTIVE = LAYOUT.field("LinkSpeedActive", 280, 4);
  public static final Field SPEED_ENABLED = LAYOUT.field("LinkSpeedEnabled", 284, 4);
  public static final Field NEIGHBOR_MTU = LAYOUT.field("NeighborMTU", 288, 4);
  public static final Field SM_SL = LAYOUT.field("SMSL", 292, 4);
  public static final Field VL_CAP = LAYOUT.field("VLCap", 296, 4);
  public static final Field INIT_TYPE = LAYOUT.field("InitType", 300, 4);
  public static final Field VL_HIGH_LIMIT = LAYOUT.field("VLHighLimit", 304, 8);
  public static final Field VL_ARBITRATION_HIGH_CAP = LAYOUT.field("VLArbHighCap", 312, 8);
  public static final Field VL_ARBITRATION_LOW_CAP = LAYOUT.field("VLArbLowCap", 320, 8);
  public static final Field INIT_TYPE_REPLY = LAYOUT.field("InitReply", 328, 4);
  public static final Field MTU_CAP = LAYOUT.field("MtuCap", 332, 4);
  public static final Field VL_STALL_COUNT = LAYOUT.field("VLStallCount", 336, 3);
  public static final Field HEAD_OF_QUEUE_LIFE = LAYOUT.field("HoqLife", 339, 5);
  public static final Field OPERATIONAL_VLS = LAYOUT.field("OperVLs", 344, 4);
  public static final Field ENFORCE_PARTITIONS_INBOUND = LAYOUT.field("PartEnforceInb", 348, 1);
  public static final Field ENFORCE_PARTITIONS_OUTBOUND = LAYOUT.field("PartEnforceOutb", 349, 1);
  public static final Field FILTER_RAW_INBOUND = LAYOUT.field("FilterRawInb", 350, 1);
  public static final Field FILTER_RAW_OUTBOUND = LAYOUT.field("FilterRawOutb", 351, 1);
  public static final Field M_KEY_VIOLATIONS = LAYOUT.field("MkeyViolations", 352, 16);
  public static final Field P_KEY_VIOLATIONS = LAYOUT.field("PkeyViolations", 368, 16);
  public static final Field Q_KEY_VIOLATIONS = LAYOUT.field("QkeyViolations", 384, 16);
  public static final Field GUID_CAP = LAYOUT.field("GuidCap", 400, 8);
  public static final Field CLIENT_REREGISTER = LAYOUT.field("ClientReregister", 408, 1);
  public static final Field MULTICAST_P_KEY_TRAP_SUPPRESSION =
      LAYOUT.field("McastPkeyTrapSuppressionEnabled", 409, 2);
  public static final Field SUBNET_TIMEOUT = LAYOUT.field("SubnetTimeout", 411, 5);
  public static final Field RESPONSE_TIME = LAYOUT.field("RespTimeVal", 419, 5);
  public static final Field LOCAL_PHY_ERRORS = LAYOUT.field("LocalPhysErr", 424, 4);
  public static final Field OVERRUN_ERRORS = LAYOUT.field("OverrunErr", 428, 4);
  public static final Field MAX_CREDIT_HINT = LAYOUT.field("MaxCreditHint", 432, 16);
  public static final Field SPEED_EXT2_ACTIVE = LAYOUT.field("LinkSpeedExtActive2", 449, 2);
  public static final Field SPEED_EXT2_SUPPORTED = LAYOUT.field("LinkSpeedExtSupported2", 451, 2);
  public static final Field SPEED_EXT2_ENABLED = LAYOUT.field("LinkSpeedExtEnabled2", 453, 3);
  public static final Field ROUND_TRIP_LATENCY = LAYOUT.field("RoundTrip", 456, 24);
  public static final Field CAPABILITIES_2 = LAYOUT.field("CapabilityMask2", 480, 16);
  public static final Field SPEED_EXT_ACTIVE = LAYOUT.field("LinkSpeedExtActive", 496, 4);
  public static final Field SPEED_EXT_SUPPORTED = LAYOUT.field("LinkSpeedExtSupported", 500, 4);
  public static final Field SPEED_EXT_ENABLED = LAYOUT.field("LinkSpeedExtEnabled", 507, 5);

  /** In the modifier, beside the port number: the sender understands extended speeds. */
  public static final int KNOWS_EXTENDED_SPEEDS = 1 << 31;

  public static final long DEFAULT_GID_PREFIX = 0xFE80_0000_0000_0000L;

  private PortInfo() {}

  public static int mtuCode(Mtu mtu) {
    return Integer.numberOfTrailingZeros(mtu.bytes() / 128);
  }

  public static Optional<Mtu> mtuOf(int code) {
    return Mtu.ofCode(code);
  }

  /** At protection level 1 a port shows a key of 0 to whoever lacks the real one. */
  public static boolean hidesKey(Struct info) {
    return info.get(M_KEY_PROTECTION) == 1 && info.getLong(M_KEY) == 0;
  }
}
