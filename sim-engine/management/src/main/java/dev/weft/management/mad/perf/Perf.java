package dev.weft.management.mad.perf;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Struct;

/** Performance management: what a port's attributes hold beside their {@link Counter}s. */
public final class Perf {
  public static final int VERSION = 1;
  public static final int PORT_COUNTERS = 0x0012;
  public static final int PORT_RCV_ERROR_DETAILS = 0x0015;
  public static final int PORT_XMIT_DISCARD_DETAILS = 0x0016;
  public static final int PORT_COUNTERS_EXTENDED = 0x001D;

  public static final Layout LAYOUT = new Layout();

  /** This picks the port, and the modifier does not. */
  public static final Field PORT_SELECT = LAYOUT.field("PortSelect", 8, 8);

  /** The counters that a Set clears. */
  public static final Field COUNTER_SELECT = LAYOUT.field("CounterSelect", 16, 16);

  public static final Field COUNTER_SELECT_2 = LAYOUT.field("CounterSelect2", 144, 8);

  public static final Layout EXTENDED_LAYOUT = new Layout();
  public static final Field EXTENDED_COUNTER_SELECT_2 =
      EXTENDED_LAYOUT.field("CounterSelect2", 32, 32);

  /** As a PortSelect: the sum over a switch's ports. */
  public static final int ALL_PORTS = 0xFF;

  // ClassPortInfo's capabilities, the last in its second mask.
  public static final int HAS_ALL_PORTS = 0x0100;
  public static final int HAS_EXTENDED_WIDTH = 0x0200;
  public static final int HAS_TRANSMIT_WAIT = 0x1000;
  public static final int HAS_EXTENDED_ERRORS = 0x0002;

  private static final int DATA_OFFSET = 64;

  private Perf() {}

  /** The attribute that a MAD of this class carries. */
  public static Struct data(Mad mad) {
    return new Struct(mad.bytes(), DATA_OFFSET, Mad.BYTES - DATA_OFFSET);
  }

  /** Fills in a request about one port of the node with this LID. */
  public static Mad request(Mad mad, int method, int attribute, int lid, int port) {
    data(mad).set(PORT_SELECT, port);
    return mad.remoteLid(lid).header(MadClass.PERFORMANCE, VERSION, method, attribute);
  }
}
