package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;
import dev.weft.topology.Lids;

/** The header of a subnet management packet, beyond what every {@link Mad} has. */
public final class Smp {
  public static final int LID_ROUTED = 0x01;
  public static final int DIRECTED = 0x81;
  public static final int VERSION = 1;
  public static final int DATA_BYTES = 64;
  public static final int MAX_HOPS = 63;

  public static final Layout LAYOUT = new Layout();
  public static final Field RETURNING = LAYOUT.field("DrSmpDirection", 32, 1);
  public static final Field STATUS = LAYOUT.field("DrSmpStatus", 33, 15);
  public static final Field HOP_POINTER = LAYOUT.field("DrSmpHopPtr", 48, 8);
  public static final Field HOP_COUNT = LAYOUT.field("DrSmpHopCnt", 56, 8);
  public static final Field M_KEY = LAYOUT.field("MadMkey", 192, 64);
  public static final Field DR_SLID = LAYOUT.field("DrSmpSLID", 256, 16);
  public static final Field DR_DLID = LAYOUT.field("DrSmpDLID", 272, 16);

  // What every hop reads is also reached directly, which is fast before the JIT has caught up.
  private static final int CLASS_BYTE = Mad.CLASS.bitOffset() / 8;
  private static final int RETURNING_BYTE = RETURNING.bitOffset() / 8;
  private static final int HOP_POINTER_BYTE = HOP_POINTER.bitOffset() / 8;
  private static final int HOP_COUNT_BYTE = HOP_COUNT.bitOffset() / 8;
  private static final int INITIAL_PATH = 128;
  private static final int RETURN_PATH = 192;

  private Smp() {}

  /** Fills in a request that is routed by LID. */
  public static Mad request(Mad mad, int method, Attribute attribute, int modifier, int lid) {
    return mad.remoteLid(lid)
        .header(LID_ROUTED, VERSION, method, attribute.id())
        .set(Mad.MODIFIER, Integer.toUnsignedLong(modifier));
  }

  /** Fills in a request that follows a directed route all the way, and so needs no LIDs. */
  public static Mad request(
      Mad mad, int method, Attribute attribute, int modifier, DirectedRoute route) {
    request(mad, method, attribute, modifier, Lids.PERMISSIVE)
        .set(Mad.CLASS, DIRECTED)
        .set(M_KEY, route.key())
        .set(HOP_COUNT, route.hops())
        .set(DR_SLID, Lids.PERMISSIVE)
        .set(DR_DLID, Lids.PERMISSIVE);
    route.copyTo(mad.bytes(), INITIAL_PATH + 1);
    return mad;
  }

  /** Turns a Get or a Set into its response, in place. */
  public static Mad respond(Mad request, int status) {
    return request
        .set(Mad.IS_RESPONSE, 1)
        .set(Mad.METHOD, Mad.GET)
        .set(STATUS, status)
        .set(RETURNING, isDirected(request) ? 1 : 0);
  }

  public static boolean isSmp(Mad mad) {
    return isDirected(mad) || mad.get(Mad.CLASS) == LID_ROUTED;
  }

  public static boolean isDirected(Mad mad) {
    return octet(mad, CLASS_BYTE) == DIRECTED;
  }

  public static boolean isReturning(Mad mad) {
    return octet(mad, RETURNING_BYTE) >= 0x80;
  }

  public static int hopPointer(Mad mad) {
    return octet(mad, HOP_POINTER_BYTE);
  }

  public static void setHopPointer(Mad mad, int pointer) {
    mad.bytes()[HOP_POINTER_BYTE] = (byte) pointer;
  }

  public static int hopCount(Mad mad) {
    return octet(mad, HOP_COUNT_BYTE);
  }

  /** The port by which a request leaves on the given hop. Hops count from 1. */
  public static int initialPath(Mad mad, int hop) {
    return octet(mad, INITIAL_PATH + hop);
  }

  /** The port by which the request arrived on the given hop, and its response leaves. */
  public static int returnPath(Mad mad, int hop) {
    return octet(mad, RETURN_PATH + hop);
  }

  public static void setReturnPath(Mad mad, int hop, int port) {
    mad.bytes()[RETURN_PATH + hop] = (byte) port;
  }

  private static int octet(Mad mad, int offset) {
    return mad.bytes()[offset] & 0xFF;
  }
}
