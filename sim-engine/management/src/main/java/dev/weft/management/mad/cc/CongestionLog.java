package dev.weft.management.mad.cc;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;

/**
 * The latest events of a switch or an adapter. OpenSM's header lays an adapter's event out in
 * another way than libibmad does. This follows libibmad, since OpenSM never reads a log.
 */
public final class CongestionLog {
  public static final int OF_SWITCH = 1;
  public static final int OF_CA = 2;
  public static final int SWITCH_EVENTS = 15;
  public static final int CA_EVENTS = 13;

  // The types of service.
  public static final int CONNECTED = 0;
  public static final int DATAGRAM = 3;

  public static final Layout LAYOUT = new Layout();
  public static final Field TYPE = LAYOUT.field("LogType", 0, 8);

  public static final Layout SWITCH = new Layout();
  public static final Field MARKS = SWITCH.field("LogEventsCounter", 16, 16);
  public static final Field SWITCH_TIME = SWITCH.field("CurrentTimeStamp", 32, 32);

  public static final Layout SWITCH_EVENT = new Layout();
  public static final Field SOURCE_LID = SWITCH_EVENT.field("SLID", 0, 16);
  public static final Field DESTINATION_LID = SWITCH_EVENT.field("DLID", 16, 16);
  public static final Field MARKED_SL = SWITCH_EVENT.field("SL", 32, 4);
  public static final Field MARKED_AT = SWITCH_EVENT.field("Timestamp", 64, 32);

  public static final Layout CA = new Layout();
  public static final Field TRIGGERS = CA.field("ThresholdEventCounter", 16, 16);
  public static final Field TRIGGERED_SLS = CA.field("ThresholdCongestionEventMap", 32, 16);
  public static final Field CA_TIME = CA.field("CurrentTimeStamp", 64, 32);

  public static final Layout CA_EVENT = new Layout();
  public static final Field LOCAL_QP = CA_EVENT.field("Local_QP_CN_Entry", 0, 24);
  public static final Field SL = CA_EVENT.field("SL_CN_Entry", 24, 4);
  public static final Field SERVICE = CA_EVENT.field("Service_Type_CN_Entry", 28, 4);
  public static final Field REMOTE_QP = CA_EVENT.field("Remote_QP_Number_CN_Entry", 32, 24);
  public static final Field LOCAL_LID = CA_EVENT.field("Local_LID_CN", 64, 16);
  public static final Field REMOTE_LID = CA_EVENT.field("Remote_LID_CN_Entry", 80, 16);
  public static final Field TRIGGERED_AT = CA_EVENT.field("Timestamp_CN_Entry", 96, 32);

  private CongestionLog() {}

  /** The ports of a switch that have marked packets. */
  public static Struct portMap(Struct log) {
    return log.slice(8, Cc.MASK_BYTES);
  }

  public static Struct switchEvent(Struct log, int index) {
    return log.slice(40 + 12 * index, 12);
  }

  public static Struct caEvent(Struct log, int index) {
    return log.slice(12 + 16 * index, 16);
  }
}
