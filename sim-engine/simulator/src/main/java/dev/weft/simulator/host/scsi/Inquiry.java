package dev.weft.simulator.host.scsi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.topology.Guids;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** What INQUIRY returns: the standard data, and the pages that describe a volume. */
public final class Inquiry {
  public static final int STANDARD_BYTES = 36;
  private static final int SUPPORTED_PAGES = 0x00;
  public static final int SERIAL_NUMBER = 0x80;
  public static final int IDENTIFICATION = 0x83;
  private static final int BLOCK_LIMITS = 0xB0;
  private static final int CHARACTERISTICS = 0xB1;
  private static final int BLOCK_PAGE_BYTES = 60;
  private static final short NOT_ROTATING = 1;

  private static final int DISK = 0x00;
  private static final int NO_DEVICE = 0x7F;
  private static final int SPC_3 = 0x05;
  private static final int RESPONSE_FORMAT = 0x02;
  private static final byte IMPLICIT_ALUA = 0x10;
  private static final int ANY_ALUA = 0x30;
  private static final int MULTIPLE_PORTS = 0x10;
  private static final int COMMAND_QUEUING = 0x02;
  private static final String VENDOR_PRODUCT_REVISION = "WEFT    Simulated disk  0001";

  private static final int HEADER_BYTES = 4;

  // A designator's first two bytes: protocol and code set, then association and type.
  private static final short UNIT_NAA = 0x0103;
  private static final short SRP_PORT_EUI_64 = 0x4192;

  private static final short RELATIVE_PORT = 0x4194;
  private static final short PORT_GROUP = 0x4195;
  private static final int ASSOCIATION = 0x30;
  private static final int ASSOCIATION_AND_TYPE = 0x3F;
  private static final long LOCALLY_ASSIGNED_NAA = 0x3L << 60;

  private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{C}");

  private Inquiry() {}

  public static boolean isDisk(byte[] standard) {
    return standard.length >= STANDARD_BYTES && standard[0] == DISK;
  }

  public static boolean hasAlua(byte[] standard) {
    return (standard[5] & ANY_ALUA) != 0;
  }

  /** Without the padding that real targets add, and without control characters. */
  public static String serialNumber(byte[] page) {
    return CONTROL_CHARACTER.matcher(new String(body(page), UTF_8)).replaceAll("").strip();
  }

  /** The logical unit's name, which is the same on every path to it: its NAA name, or else any. */
  public static Optional<String> unitName(byte[] identification) {
    return designator(identification, ASSOCIATION_AND_TYPE, UNIT_NAA)
        .or(() -> designator(identification, ASSOCIATION, UNIT_NAA))
        .map(HexFormat.of()::formatHex);
  }

  /** The group of the target port that gave the page. */
  public static Optional<Integer> portGroup(byte[] identification) {
    return designator(identification, ASSOCIATION_AND_TYPE, PORT_GROUP)
        .map(value -> (int) ByteBuffer.wrap(Arrays.copyOf(value, Integer.BYTES)).getChar(2));
  }

  /** The first whose second byte has the masked bits of a kind. */
  private static Optional<byte[]> designator(byte[] page, int mask, short kind) {
    byte[] list = body(page);
    for (int at = 0; at + HEADER_BYTES <= list.length; ) {
      int end = at + HEADER_BYTES + Byte.toUnsignedInt(list[at + 3]);
      if (end <= list.length && (list[at + 1] & mask) == (kind & mask)) {
        return Optional.of(Arrays.copyOfRange(list, at + HEADER_BYTES, end));
      }
      at = end;
    }
    return Optional.empty();
  }

  /** As much of it as has arrived. */
  private static byte[] body(byte[] page) {
    return page.length < HEADER_BYTES
        ? new byte[0]
        : Arrays.copyOfRange(
            page,
            HEADER_BYTES,
            Math.min(page.length, HEADER_BYTES + ByteBuffer.wrap(page).getChar(2)));
  }

  static byte[] standard(boolean isMapped, boolean hasAlua) {
    return ByteBuffer.allocate(STANDARD_BYTES)
        .put(
            new byte[] {
              (byte) (isMapped ? DISK : NO_DEVICE),
              0,
              SPC_3,
              RESPONSE_FORMAT,
              STANDARD_BYTES - 5,
              isMapped && hasAlua ? IMPLICIT_ALUA : 0,
              MULTIPLE_PORTS,
              COMMAND_QUEUING
            })
        .put(VENDOR_PRODUCT_REVISION.getBytes(UTF_8))
        .array();
  }

  static Optional<byte[]> page(
      int code, Volume volume, PortId port, int transferBytes, Optional<AluaPort> alua) {
    return switch (code) {
      case SUPPORTED_PAGES ->
          page(
              code,
              new byte[] {
                SUPPORTED_PAGES,
                (byte) SERIAL_NUMBER,
                (byte) IDENTIFICATION,
                (byte) BLOCK_LIMITS,
                (byte) CHARACTERISTICS
              });
      case SERIAL_NUMBER -> page(code, volume.name().getBytes(UTF_8));
      case IDENTIFICATION -> page(code, designators(volume.name(), port, alua));
      case BLOCK_LIMITS ->
          page(
              code,
              ByteBuffer.allocate(BLOCK_PAGE_BYTES)
                  .putInt(4, transferBytes / volume.geometry().blockBytes())
                  .array());
      case CHARACTERISTICS ->
          page(code, ByteBuffer.allocate(BLOCK_PAGE_BYTES).putShort(NOT_ROTATING).array());
      default -> Optional.empty();
    };
  }

  private static byte[] designators(String volume, PortId port, Optional<AluaPort> alua) {
    ByteBuffer list =
        ByteBuffer.allocate(
            2 * HEADER_BYTES
                + Long.BYTES
                + PortId.BYTES
                + (alua.isPresent() ? 2 * (HEADER_BYTES + Integer.BYTES) : 0));
    list.putShort(UNIT_NAA)
        .putShort((short) Long.BYTES)
        .putLong(LOCALLY_ASSIGNED_NAA | Guids.forName(volume));
    port.writeTo(list.putShort(SRP_PORT_EUI_64).putShort((short) PortId.BYTES));
    alua.ifPresent(
        place ->
            list.putShort(RELATIVE_PORT)
                .putShort((short) Integer.BYTES)
                .putInt(place.relativeId())
                .putShort(PORT_GROUP)
                .putShort((short) Integer.BYTES)
                .putInt(place.group()));
    return list.array();
  }

  private static Optional<byte[]> page(int code, byte[] body) {
    return Optional.of(
        ByteBuffer.allocate(HEADER_BYTES + body.length)
            .put((byte) DISK)
            .put((byte) code)
            .putShort((short) body.length)
            .put(body)
            .array());
  }
}
