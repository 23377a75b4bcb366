package dev.weft.topology;

import java.util.HexFormat;

/** Makes and prints globally unique identifiers. */
public final class Guids {
  private static final long LOCALLY_ADMINISTERED = 0x02L << 56;
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private Guids() {}

  /**
   * The GUID of a node that was given none. The low byte is 0, which leaves room to number the
   * ports. Users store these GUIDs, so the function must never change.
   */
  public static long forName(String name) {
    long hash = FNV_OFFSET;
    for (int i = 0; i < name.length(); i++) {
      hash = (hash ^ name.charAt(i)) * FNV_PRIME;
    }
    long folded = (hash ^ (hash >>> 48)) & 0xFFFF_FFFF_FFFFL;
    return LOCALLY_ADMINISTERED | (folded << 8);
  }

  /** Whether {@link #forName} could have made this GUID. */
  public static boolean isGenerated(long guid) {
    return (guid & 0xFF00_0000_0000_00FFL) == LOCALLY_ADMINISTERED;
  }

  /** Sixteen hexadecimal digits, without a prefix. */
  public static String digits(long guid) {
    return HexFormat.of().toHexDigits(guid);
  }

  public static String format(long guid) {
    return "0x" + digits(guid);
  }
}
