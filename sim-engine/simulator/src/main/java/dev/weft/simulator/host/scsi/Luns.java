package dev.weft.simulator.host.scsi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Logical unit numbers in peripheral addressing, and the list that REPORT LUNS gives. */
public final class Luns {
  public static final int HIGHEST = 255;

  private static final int HEADER_BYTES = 8;
  private static final int SHIFT = 48;

  public static final int LONGEST_LIST_BYTES = HEADER_BYTES + (HIGHEST + 1) * Long.BYTES;

  private Luns() {}

  public static long toWire(int lun) {
    return (long) lun << SHIFT;
  }

  public static int fromWire(long field) {
    return (int) (field >>> SHIFT);
  }

  public static List<Integer> inList(byte[] data) {
    ByteBuffer list = ByteBuffer.wrap(data);
    int listBytes =
        data.length < HEADER_BYTES ? 0 : Math.min(list.getInt(0), data.length - HEADER_BYTES);
    List<Integer> luns = new ArrayList<>();
    for (int index = 0; index < listBytes / Long.BYTES; index++) {
      luns.add(fromWire(list.getLong(HEADER_BYTES + index * Long.BYTES)));
    }
    return luns;
  }

  static byte[] list(Collection<Integer> luns) {
    ByteBuffer list = ByteBuffer.allocate(HEADER_BYTES + luns.size() * Long.BYTES);
    list.putInt(luns.size() * Long.BYTES).position(HEADER_BYTES);
    luns.forEach(lun -> list.putLong(toWire(lun)));
    return list.array();
  }
}
