package dev.weft.management.mad.sa;

import java.util.List;
import java.util.Map;

/** What a port needs to know in order to send to another. */
public final class PathRecord {
  public static final RecordType TYPE = new RecordType("PathRecord", 0x0035);
  public static final Component SERVICE_ID_HIGH = TYPE.component("ServiceID8MSB", 8);
  public static final Component SERVICE_ID_LOW = TYPE.component("ServiceID56LSB", 56);
  public static final Component DGID = TYPE.component("DGID", 128);
  public static final Component SGID = TYPE.component("SGID", 128);
  public static final Component DLID = TYPE.component("DLID", 16);
  public static final Component SLID = TYPE.component("SLID", 16);
  public static final Component RAW_TRAFFIC = TYPE.component("RawTraffic", 1);
  public static final Component FLOW_LABEL = TYPE.reserved(3).component("FlowLabel", 20);
  public static final Component HOP_LIMIT = TYPE.component("HopLimit", 8);
  public static final Component TRAFFIC_CLASS = TYPE.component("TClass", 8);
  public static final Component REVERSIBLE = TYPE.component("Reversible", 1);

  /** In a query: the most paths wanted for each pair of ports. */
  public static final Component PATH_COUNT = TYPE.component("NumbPath", 7);

  public static final Component P_KEY = TYPE.component("P_Key", 16);
  public static final Component QOS_CLASS = TYPE.component("QoSClass", 12);
  public static final Component SL = TYPE.component("SL", 4);
  public static final Component MTU_SELECTOR = TYPE.component("MTUSelector", 2);
  public static final Component MTU = TYPE.component("MTU", 6);
  public static final Component RATE_SELECTOR = TYPE.component("RateSelector", 2);
  public static final Component RATE = TYPE.component("Rate", 6);
  public static final Component LIFETIME_SELECTOR = TYPE.component("PacketLifeTimeSelector", 2);

  /** As 4.096 µs × 2^n. */
  public static final Component LIFETIME = TYPE.component("PacketLifeTime", 6);

  /** Lower is better. */
  public static final Component PREFERENCE = TYPE.component("Preference", 8);

  public static final List<Component> SELECTORS =
      List.of(MTU_SELECTOR, RATE_SELECTOR, LIFETIME_SELECTOR);

  /** For a path to a group: each component, and the group's that it is taken from. */
  public static final Map<Component, Component> FROM_GROUP =
      Map.of(
          DLID, McMemberRecord.MLID,
          P_KEY, McMemberRecord.P_KEY,
          SL, McMemberRecord.SL,
          TRAFFIC_CLASS, McMemberRecord.TRAFFIC_CLASS,
          FLOW_LABEL, McMemberRecord.FLOW_LABEL,
          HOP_LIMIT, McMemberRecord.HOP_LIMIT,
          MTU, McMemberRecord.MTU,
          RATE, McMemberRecord.RATE,
          LIFETIME, McMemberRecord.LIFETIME);

  private PathRecord() {}
}
