package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;

/**
 * The details of traps 257 to 259: the packet that had the wrong P_Key or Q_Key. The room for its
 * GIDs stays 0, as for a packet without a global route header.
 */
public record BadKey(
    int key, int sourceLid, int destinationLid, int serviceLevel, int sourceQp, int destinationQp) {
  public static final Layout LAYOUT = new Layout();
  private static final Field SOURCE_LID = LAYOUT.field("lid1", 96, 16);
  private static final Field DESTINATION_LID = LAYOUT.field("lid2", 112, 16);
  private static final Field KEY = LAYOUT.field("key", 128, 32);
  private static final Field SERVICE_LEVEL = LAYOUT.field("sl", 160, 4);
  private static final Field SOURCE_QP = LAYOUT.field("qp1", 168, 24);
  private static final Field DESTINATION_QP = LAYOUT.field("qp2", 200, 24);

  /** Trap 259 has a shorter key, so all that follows it lies two bytes earlier. */
  public static final Layout SWITCH_LAYOUT = new Layout();

  private static final Field VALID = SWITCH_LAYOUT.field("data_valid", 80, 16);
  private static final Field SWITCH_KEY = SWITCH_LAYOUT.field("pkey", 128, 16);
  private static final Field SWITCH_SERVICE_LEVEL = SWITCH_LAYOUT.field("sl", 144, 4);
  private static final Field SWITCH_SOURCE_QP = SWITCH_LAYOUT.field("qp1", 152, 24);
  private static final Field SWITCH_DESTINATION_QP = SWITCH_LAYOUT.field("qp2", 184, 24);
  private static final Field SWITCH_LID = SWITCH_LAYOUT.field("sw_lid", 464, 16);
  public static final Field SWITCH_PORT = SWITCH_LAYOUT.field("port_no", 480, 8);

  /** One bit for each field that a switch has filled in, from the top: all but the GIDs. */
  private static final int ALL_BUT_GIDS = 0xFC00;

  /** Reads trap 257 or 258. */
  public static BadKey atEndPort(Struct notice) {
    return new BadKey(
        (int) notice.getLong(KEY),
        notice.get(SOURCE_LID),
        notice.get(DESTINATION_LID),
        notice.get(SERVICE_LEVEL),
        notice.get(SOURCE_QP),
        notice.get(DESTINATION_QP));
  }

  /** Reads trap 259. */
  public static BadKey atSwitch(Struct notice) {
    return new BadKey(
        notice.get(SWITCH_KEY),
        notice.get(SOURCE_LID),
        notice.get(DESTINATION_LID),
        notice.get(SWITCH_SERVICE_LEVEL),
        notice.get(SWITCH_SOURCE_QP),
        notice.get(SWITCH_DESTINATION_QP));
  }

  public void describeAtEndPort(Struct notice) {
    notice
        .set(SOURCE_LID, sourceLid)
        .set(DESTINATION_LID, destinationLid)
        .set(KEY, Integer.toUnsignedLong(key))
        .set(SERVICE_LEVEL, serviceLevel)
        .set(SOURCE_QP, sourceQp)
        .set(DESTINATION_QP, destinationQp);
  }

  /** Fills in a notice that already names its issuer. */
  public void describeAtSwitch(Struct notice, int port) {
    notice
        .set(VALID, ALL_BUT_GIDS)
        .set(SOURCE_LID, sourceLid)
        .set(DESTINATION_LID, destinationLid)
        .set(SWITCH_KEY, key)
        .set(SWITCH_SERVICE_LEVEL, serviceLevel)
        .set(SWITCH_SOURCE_QP, sourceQp)
        .set(SWITCH_DESTINATION_QP, destinationQp)
        .set(SWITCH_LID, notice.get(Notice.ISSUER_LID))
        .set(SWITCH_PORT, port);
  }
}
