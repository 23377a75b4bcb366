package dev.weft.management.mad;

/**
 * The header by which a long SA message crosses the wire in segments. Above a {@link MadPort} the
 * message is whole: one header, marked by {@link #activate}, and then all its data.
 */
public final class Rmpp {
  public static final Layout LAYOUT = new Layout();
  public static final Field VERSION = LAYOUT.field("RmppVers", 192, 8);
  public static final Field TYPE = LAYOUT.field("RmppType", 200, 8);
  public static final Field RESPONSE_TIME = LAYOUT.field("RmppResp", 208, 5);
  public static final Field FLAGS = LAYOUT.field("RmppFlags", 213, 3);
  public static final Field STATUS = LAYOUT.field("RmppStatus", 216, 8);
  public static final Field SEGMENT = LAYOUT.field("RmppSegNum", 224, 32);

  /** In the first segment, of the whole message; in the last, of that segment. */
  public static final Field PAYLOAD_LENGTH = LAYOUT.field("RmppPayload", 256, 32);

  /** In an acknowledgement: the last segment that may be sent. */
  public static final Field WINDOW_END = LAYOUT.field("RmppNewWin", 256, 32);

  public static final int DATA = 1;
  public static final int ACK = 2;

  public static final int ACTIVE = 1;
  public static final int FIRST = 2;
  public static final int LAST = 4;

  /** The MAD, RMPP and SA headers, which every segment repeats. */
  public static final int HEADER_BYTES = 56;

  public static final int SEGMENT_DATA_BYTES = Mad.BYTES - HEADER_BYTES;

  /** A payload length also counts the SA header of each segment. */
  public static final int SEGMENT_PAYLOAD_BYTES = SEGMENT_DATA_BYTES + 20;

  private Rmpp() {}

  public static Mad activate(Mad message) {
    return message.set(VERSION, 1).set(TYPE, DATA).set(FLAGS, ACTIVE);
  }

  public static void clearHeader(Mad message) {
    message
        .set(VERSION, 0)
        .set(TYPE, 0)
        .set(RESPONSE_TIME, 0)
        .set(FLAGS, 0)
        .set(STATUS, 0)
        .set(SEGMENT, 0)
        .set(PAYLOAD_LENGTH, 0);
  }

  public static boolean isActive(Mad mad) {
    return mad.get(Mad.CLASS) == MadClass.SUBNET_ADMINISTRATION && has(mad, ACTIVE);
  }

  public static boolean has(Mad mad, int flag) {
    return (mad.get(FLAGS) & flag) != 0;
  }
}
