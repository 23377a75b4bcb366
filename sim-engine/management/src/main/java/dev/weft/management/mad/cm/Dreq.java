package dev.weft.management.mad.cm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;

/** A request to end a connection. */
public final class Dreq {
  public static final Layout LAYOUT = new Layout();

  /** The receiver's queue pair. */
  public static final Field QUEUE_PAIR = LAYOUT.field("remoteqpneecn", Cm.bit(8), 24);

  private Dreq() {}
}
