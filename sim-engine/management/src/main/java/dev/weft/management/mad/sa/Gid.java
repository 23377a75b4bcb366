package dev.weft.management.mad.sa;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.HexFormat;

/** A port's or a multicast group's 128-bit address. */
public record Gid(long prefix, long guid) {
  public static final int BYTES = 16;
  public static final Gid ZERO = new Gid(0, 0);

  public static Gid read(Struct bytes) {
    return new Gid(bytes.get(TableBlocks.GUIDS, 0), bytes.get(TableBlocks.GUIDS, 1));
  }

  public void write(Struct bytes) {
    bytes.set(TableBlocks.GUIDS, 0, prefix).set(TableBlocks.GUIDS, 1, guid);
  }

  public boolean isMulticast() {
    return prefix >>> (Long.SIZE - Byte.SIZE) == 0xFF;
  }

  // A record's own hashCode and equals are slow until they are compiled in full.
  @Override
  public int hashCode() {
    return 31 * Long.hashCode(prefix) + Long.hashCode(guid);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Gid same && prefix == same.prefix && guid == same.guid;
  }

  @Override
  public String toString() {
    HexFormat hex = HexFormat.of();
    return (hex.toHexDigits(prefix) + hex.toHexDigits(guid)).replaceAll("(.{4})(?!$)", "$1:");
  }
}
