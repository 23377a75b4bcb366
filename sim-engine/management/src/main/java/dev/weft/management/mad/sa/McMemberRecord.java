package dev.weft.management.mad.sa;

/** A multicast group, and one port's membership of it. */
public final class McMemberRecord {
  public static final RecordType TYPE = new RecordType("MCMemberRecord", 0x0038);
  public static final Component MGID = TYPE.component("MGID", 128);
  public static final Component PORT_GID = TYPE.component("PortGID", 128);
  public static final Component Q_KEY = TYPE.component("Q_Key", 32);
  public static final Component MLID = TYPE.component("MLID", 16);
  public static final Component MTU_SELECTOR = TYPE.component("MTUSelector", 2);
  public static final Component MTU = TYPE.component("MTU", 6);
  public static final Component TRAFFIC_CLASS = TYPE.component("TClass", 8);
  public static final Component P_KEY = TYPE.component("P_Key", 16);
  public static final Component RATE_SELECTOR = TYPE.component("RateSelector", 2);
  public static final Component RATE = TYPE.component("Rate", 6);
  public static final Component LIFETIME_SELECTOR = TYPE.component("PacketLifeTimeSelector", 2);
  public static final Component LIFETIME = TYPE.component("PacketLifeTime", 6);
  public static final Component SL = TYPE.component("SL", 4);
  public static final Component FLOW_LABEL = TYPE.component("FlowLabel", 20);
  public static final Component HOP_LIMIT = TYPE.component("HopLimit", 8);
  public static final Component SCOPE = TYPE.component("Scope", 4);
  public static final Component JOIN_STATE = TYPE.component("JoinState", 4);
  public static final Component PROXY_JOIN = TYPE.component("ProxyJoin", 1);

  private McMemberRecord() {}
}
