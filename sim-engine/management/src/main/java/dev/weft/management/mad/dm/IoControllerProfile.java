package dev.weft.management.mad.dm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;

/** One controller of an I/O unit. The modifier is its slot, from 1. */
public final class IoControllerProfile {
  public static final int ATTRIBUTE = 0x0011;
  public static final Layout LAYOUT = new Layout();
  public static final Field GUID = LAYOUT.field("GUID", 0, 64);
  public static final Field VENDOR_ID = LAYOUT.field("VendorID", 64, 24);
  public static final Field DEVICE_ID = LAYOUT.field("IocDeviceID", 96, 32);
  public static final Field DEVICE_VERSION = LAYOUT.field("DeviceVersion", 128, 16);
  public static final Field SUBSYSTEM_VENDOR_ID = LAYOUT.field("SubsystemVendorID", 160, 24);
  public static final Field SUBSYSTEM_ID = LAYOUT.field("SubsystemID", 192, 32);
  public static final Field IO_CLASS = LAYOUT.field("IOClass", 224, 16);
  public static final Field IO_SUBCLASS = LAYOUT.field("IOSubclass", 240, 16);
  public static final Field PROTOCOL = LAYOUT.field("Protocol", 256, 16);
  public static final Field PROTOCOL_VERSION = LAYOUT.field("ProtocolVersion", 272, 16);
  public static final Field SEND_QUEUE_DEPTH = LAYOUT.field("SendMessageDepth", 320, 16);
  public static final Field RDMA_READ_DEPTH = LAYOUT.field("RDMAReadDepth", 344, 8);
  public static final Field SEND_SIZE = LAYOUT.field("SendMessageSize", 352, 32);
  public static final Field RDMA_SIZE = LAYOUT.field("RDMATransferSize", 384, 32);
  public static final Field OPERATIONS = LAYOUT.field("ControllerOperationsMask", 416, 8);
  public static final Field SERVICE_ENTRIES = LAYOUT.field("ServiceEntries", 432, 8);

  /** The I/O class of SRP as it was published. */
  public static final int SRP_IO_CLASS = 0x0100;

  /** That of its revision 10, whose port identifiers have their halves the other way round. */
  public static final int OLD_SRP_IO_CLASS = 0xFF00;

  private static final int ID_OFFSET = 64;
  private static final int ID_BYTES = 64;

  private IoControllerProfile() {}

  /** What the controller calls itself. */
  public static String id(Struct profile) {
    return Dm.text(profile.slice(ID_OFFSET, ID_BYTES));
  }

  public static void id(Struct profile, String id) {
    Dm.text(profile.slice(ID_OFFSET, ID_BYTES), id);
  }
}
