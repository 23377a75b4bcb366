package dev.weft.management.mad.cm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;

/** The acceptance of a request for a connection. */
public final class Rep {
  public static final Layout LAYOUT = new Layout();
  public static final Field QUEUE_PAIR = LAYOUT.field("localqpn", Cm.bit(12), 24);

  /** The first sequence number that the sender expects to receive. */
  public static final Field STARTING_PSN = LAYOUT.field("startpsn", Cm.bit(20), 24);

  public static final Field RESPONDER_RESOURCES = LAYOUT.field("respres", Cm.bit(24), 8);
  public static final Field INITIATOR_DEPTH = LAYOUT.field("initdepth", Cm.bit(25), 8);
  public static final Field RNR_RETRY_COUNT = LAYOUT.field("rnrretrcount", Cm.bit(27), 3);
  public static final Field CA_GUID = LAYOUT.field("localcaguid", Cm.bit(28), 64);

  private Rep() {}
}
