package dev.weft.management.mad.sa;

import dev.weft.management.mad.Struct;

/** Asks for paths from any of some GIDs to any of some others. The answer holds PathRecords. */
public final class MultiPathRecord {
  public static final RecordType TYPE = new RecordType("MultiPathRecord", 0x003A);
  public static final Component RAW_TRAFFIC = TYPE.component("RawTraffic", 1);
  public static final Component FLOW_LABEL = TYPE.reserved(3).component("FlowLabel", 20);
  public static final Component HOP_LIMIT = TYPE.component("HopLimit", 8);
  public static final Component TRAFFIC_CLASS = TYPE.component("TClass", 8);
  public static final Component REVERSIBLE = TYPE.component("Reversible", 1);

  /** The most paths wanted in all. */
  public static final Component PATH_COUNT = TYPE.component("NumbPath", 7);

  public static final Component P_KEY = TYPE.component("P_Key", 16);
  public static final Component QOS_CLASS = TYPE.component("QoSClass", 12);
  public static final Component SL = TYPE.component("SL", 4);
  public static final Component MTU_SELECTOR = TYPE.component("MTUSelector", 2);
  public static final Component MTU = TYPE.component("MTU", 6);
  public static final Component RATE_SELECTOR = TYPE.component("RateSelector", 2);
  public static final Component RATE = TYPE.component("Rate", 6);
  public static final Component LIFETIME_SELECTOR = TYPE.component("PacketLifeTimeSelector", 2);
  public static final Component LIFETIME = TYPE.component("PacketLifeTime", 6);
  public static final Component SERVICE_ID_HIGH = TYPE.component("ServiceID8MSB", 8);
  public static final Component INDEPENDENCE = TYPE.component("IndependenceSelector", 2);
  public static final Component SOURCE_COUNT = TYPE.reserved(6).component("SGIDCount", 8);
  public static final Component DESTINATION_COUNT = TYPE.component("DGIDCount", 8);
  public static final Component SERVICE_ID_LOW = TYPE.component("ServiceID56LSB", 56);

  private MultiPathRecord() {}

  /** The size of a record with so many GIDs. */
  public static int bytes(int gids) {
    return TYPE.bytes() + gids * Gid.BYTES;
  }

  /** One of the GIDs that follow the components, sources first; not a copy. */
  public static Struct gid(Struct record, int index) {
    return record.slice(bytes(index), Gid.BYTES);
  }
}
