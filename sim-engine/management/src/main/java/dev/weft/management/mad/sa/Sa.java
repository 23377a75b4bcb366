package dev.weft.management.mad.sa;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.Struct;
import java.util.List;
import java.util.stream.IntStream;

/** The header of subnet administration, beyond what every {@link Mad} has. */
public final class Sa {
  public static final int VERSION = 2;

  public static final int REPORT = 0x06;
  public static final int GET_TABLE = 0x12;
  public static final int GET_TRACE_TABLE = 0x13;
  public static final int GET_MULTI = 0x14;
  public static final int DELETE = 0x15;

  public static final Layout LAYOUT = new Layout();
  public static final Field SM_KEY = LAYOUT.field("SaSMkey", 288, 64);

  /** The distance between records, in units of 8 bytes. It is 0 if there are none. */
  public static final Field ATTRIBUTE_OFFSET = LAYOUT.field("SaAttrOffs", 352, 16);

  public static final Field COMPONENT_MASK = LAYOUT.field("SaCompMask", 384, 64);

  public static final int HEADER_BYTES = Rmpp.HEADER_BYTES;

  /** The one attribute that the SA shares with every other class. */
  public static final RecordType CLASS_PORT_INFO =
      new RecordType("ClassPortInfo", ClassPortInfo.ATTRIBUTE).padding(72 * Byte.SIZE);

  private Sa() {}

  /** Fills in a request whose record counts only in the given components. */
  public static Mad request(Mad mad, int method, RecordType type, int lid, Component... given) {
    return mad.remoteLid(lid)
        .header(MadClass.SUBNET_ADMINISTRATION, VERSION, method, type.attribute())
        .set(COMPONENT_MASK, Component.mask(given));
  }

  /** All that follows the header; not a copy. */
  public static Struct data(Mad mad) {
    return new Struct(mad.bytes(), HEADER_BYTES, mad.bytes().length - HEADER_BYTES);
  }

  /** The records of a response; not copies. A table's length alone tells how many it has. */
  public static List<Struct> records(Mad response) {
    int stride = response.get(ATTRIBUTE_OFFSET) * Long.BYTES;
    int count =
        stride == 0 ? 0 : Rmpp.isActive(response) ? (response.length() - HEADER_BYTES) / stride : 1;
    return IntStream.range(0, count)
        .mapToObj(i -> data(response).slice(i * stride, stride))
        .toList();
  }
}
