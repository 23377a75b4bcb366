package dev.weft.management.mad.cm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;

/**
 * A request for a connection, without the fields of RD, XRC and alternate paths. Local means the
 * sender's.
 */
public final class Req {
  public static final int RELIABLE_CONNECTION = 0;

  public static final Layout LAYOUT = new Layout();
  public static final Field SERVICE_ID = LAYOUT.field("serviceid", Cm.bit(8), 64);
  public static final Field CA_GUID = LAYOUT.field("localcaguid", Cm.bit(16), 64);
  public static final Field QUEUE_PAIR = LAYOUT.field("localqpn", Cm.bit(32), 24);
  public static final Field RESPONDER_RESOURCES = LAYOUT.field("responderres", Cm.bit(35), 8);
  public static final Field INITIATOR_DEPTH = LAYOUT.field("initdepth", Cm.bit(39), 8);
  public static final Field REMOTE_RESPONSE_TIMEOUT = LAYOUT.field("remoteresptout", Cm.bit(43), 5);
  public static final Field TRANSPORT = LAYOUT.field("transpsvctype", Cm.bit(43) + 5, 2);

  /** The first sequence number that the sender expects to receive. */
  public static final Field STARTING_PSN = LAYOUT.field("startpsn", Cm.bit(44), 24);

  public static final Field LOCAL_RESPONSE_TIMEOUT = LAYOUT.field("localresptout", Cm.bit(47), 5);
  public static final Field RETRY_COUNT = LAYOUT.field("retrcount", Cm.bit(47) + 5, 3);
  public static final Field P_KEY = LAYOUT.field("pkey", Cm.bit(48), 16);
  public static final Field MTU = LAYOUT.field("pppmtu", Cm.bit(50), 4);
  public static final Field RNR_RETRY_COUNT = LAYOUT.field("rnrretrcount", Cm.bit(50) + 5, 3);
  public static final Field MAX_CM_RETRIES = LAYOUT.field("maxcmretr", Cm.bit(51), 4);
  public static final Field LOCAL_LID = LAYOUT.field("prim_locallid", Cm.bit(52), 16);
  public static final Field REMOTE_LID = LAYOUT.field("prim_remotelid", Cm.bit(54), 16);
  public static final Field RATE = LAYOUT.field("prim_pktrate", Cm.bit(91) + 2, 6);
  public static final Field SL = LAYOUT.field("prim_sl", Cm.bit(94), 4);
  public static final Field SUBNET_LOCAL = LAYOUT.field("prim_subnetlocal", Cm.bit(94) + 4, 1);
  public static final Field ACK_TIMEOUT = LAYOUT.field("prim_localacktout", Cm.bit(95), 5);

  private Req() {}

  /** Not a copy. */
  public static Struct localGid(Mad request) {
    return Cm.bytes(request, 56, Gid.BYTES);
  }

  /** Not a copy. */
  public static Struct remoteGid(Mad request) {
    return Cm.bytes(request, 72, Gid.BYTES);
  }
}
