package dev.weft.simulator.pcap;

import dev.weft.management.mad.sa.Gid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** A packet's ICRC and VCRC. Both take the lowest bit first, and are stored low byte first. */
final class Checksums {
  static final int INVARIANT_BYTES = 4;
  static final int VARIANT_BYTES = 2;

  /** The bits that the ICRC counts as ones, as they may change: the VL and a reserved byte. */
  private static final byte[] LOCAL_MASK =
      HexFormat.of().parseHex("f000000000000000" + "00000000ff");

  /** With a GRH: also the rest of the LRH, the traffic class, flow label and hop limit. */
  private static final byte[] GLOBAL_MASK =
      HexFormat.of()
          .parseHex(
              "ff".repeat(8) + "0fffffff000000ff" + "00".repeat(2 * Gid.BYTES) + "00000000ff");

  /** x^16 + x^12 + x^3 + x + 1, with its bits reversed. */
  private static final int VARIANT_POLYNOMIAL = 0xD008;

  private static final int[] REMAINDERS =
      IntStream.range(0, 1 << Byte.SIZE).map(Checksums::remainder).toArray();

  private Checksums() {}

  /** Fills in the last six bytes of a packet. */
  static void seal(byte[] packet, boolean hasGlobalRoute) {
    int variantAt = packet.length - VARIANT_BYTES;
    int invariantAt = variantAt - INVARIANT_BYTES;
    ByteBuffer bytes = ByteBuffer.wrap(packet).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(
        invariantAt, invariant(packet, invariantAt, hasGlobalRoute ? GLOBAL_MASK : LOCAL_MASK));
    bytes.putChar(variantAt, variant(packet, variantAt));
  }

  private static int invariant(byte[] packet, int length, byte[] mask) {
    byte[] headers = mask.clone();
    for (int i = 0; i < headers.length; i++) {
      headers[i] |= packet[i];
    }
    CRC32 crc = new CRC32();
    crc.update(headers);
    crc.update(packet, headers.length, length - headers.length);
    return (int) crc.getValue();
  }

  private static char variant(byte[] packet, int length) {
    int crc = 0xFFFF;
    for (int i = 0; i < length; i++) {
      crc = REMAINDERS[(crc ^ packet[i]) & 0xFF] ^ (crc >>> Byte.SIZE);
    }
    return (char) ~crc;
  }

  private static int remainder(int octet) {
    int rest = octet;
    for (int bit = 0; bit < Byte.SIZE; bit++) {
      rest = (rest >>> 1) ^ ((rest & 1) == 0 ? 0 : VARIANT_POLYNOMIAL);
    }
    return rest;
  }
}
