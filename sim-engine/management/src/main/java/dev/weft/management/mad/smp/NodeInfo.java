package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;
import dev.weft.topology.NodeKind;

/** What a node is. The port fields describe the port that the SMP came in by. */
public final class NodeInfo {
  public static final Layout LAYOUT = new Layout();
  public static final Field BASE_VERSION = LAYOUT.field("BaseVers", 0, 8);
  public static final Field CLASS_VERSION = LAYOUT.field("ClassVers", 8, 8);
  public static final Field NODE_TYPE = LAYOUT.field("NodeType", 16, 8);
  public static final Field PORT_COUNT = LAYOUT.field("NumPorts", 24, 8);
  public static final Field SYSTEM_IMAGE_GUID = LAYOUT.field("SystemGuid", 32, 64);
  public static final Field NODE_GUID = LAYOUT.field("Guid", 96, 64);
  public static final Field PORT_GUID = LAYOUT.field("PortGuid", 160, 64);
  public static final Field PARTITION_CAP = LAYOUT.field("PartCap", 224, 16);
  public static final Field DEVICE_ID = LAYOUT.field("DevId", 240, 16);
  public static final Field REVISION = LAYOUT.field("Revision", 256, 32);
  public static final Field ARRIVAL_PORT = LAYOUT.field("LocalPort", 288, 8);
  public static final Field VENDOR_ID = LAYOUT.field("VendorId", 296, 24);

  private NodeInfo() {}

  public static int nodeType(NodeKind kind) {
    return switch (kind) {
      case CA -> 1;
      case SWITCH -> 2;
      case ROUTER -> 3;
    };
  }

  /** A node of a type that we do not know is treated as an adapter: it forwards nothing. */
  public static NodeKind kind(Struct nodeInfo) {
    return switch (nodeInfo.get(NODE_TYPE)) {
      case 2 -> NodeKind.SWITCH;
      case 3 -> NodeKind.ROUTER;
      default -> NodeKind.CA;
    };
  }
}
