package dev.weft.management.mad.cm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;

/** The refusal of a connection, and its reasons. */
public final class Rej {
  public static final int TIMEOUT = 4;
  public static final int INVALID_ID = 6;
  public static final int INVALID_SERVICE_ID = 8;
  public static final int INVALID_TRANSPORT = 9;
  public static final int STALE_CONNECTION = 10;
  public static final int INVALID_GID = 12;
  public static final int INVALID_LID = 13;
  public static final int INVALID_MTU = 26;
  public static final int CONSUMER = 28;

  public static final Layout LAYOUT = new Layout();

  /** 0 for a REQ, 1 for a REP, and 2 if it answers no message. */
  public static final Field MESSAGE = LAYOUT.field("msgrej", Cm.bit(8), 2);

  public static final Field REASON = LAYOUT.field("reason", Cm.bit(10), 16);

  public static final int OF_NO_MESSAGE = 2;

  private Rej() {}

  /** Rejects a REQ or a REP. */
  public static Mad of(Mad rejected, int reason) {
    boolean isRequest = CmMessage.of(rejected).orElseThrow() == CmMessage.REQ;
    return CmMessage.REJ.answering(rejected).set(MESSAGE, isRequest ? 0 : 1).set(REASON, reason);
  }

  public static String describe(int reason) {
    String words =
        switch (reason) {
          case TIMEOUT -> "it gave up waiting";
          case INVALID_ID -> "it knows no such connection";
          case INVALID_SERVICE_ID -> "nothing listens for that service";
          case INVALID_TRANSPORT -> "it lacks that transport";
          case STALE_CONNECTION -> "the connection is stale";
          case INVALID_GID -> "that is not its GID";
          case INVALID_LID -> "the LIDs are wrong";
          case INVALID_MTU -> "there is no such MTU";
          case CONSUMER -> "the service refused";
          default -> "it gave a rare reason";
        };
    return words + " (reason " + reason + ")";
  }
}
