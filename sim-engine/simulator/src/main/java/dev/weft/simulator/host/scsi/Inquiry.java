package dev.weft.simulator.host.scsi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.topology.Guids;
import java.nio.ByteBuffer;
import java.util.Optional;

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
  private static final int MULTIPLE_PORTS = 0x10;
  private static final int COMMAND_QUEUING = 0x02;
  private static final String VENDOR_PRODUCT_REVISION = "WEFT    Simulated disk  0001";

  private static final int HEADER_BYTES = 4;

  // A designator's first two bytes: protocol and code set, then association and type.
  private static final short UNIT_NAA = 0x0103;
  private static final short SRP_PORT_EUI_64 = 0x4192;

  private static final long LOCALLY_ASSIGNED_NAA = 0x3L << 60;

  private Inquiry() {}

  public static boolean isDisk(byte[] standard) {
    return standard[0] == DISK;
  }

  public static String serialNumber(byte[] page) {
    return new String(page, HEADER_BYTES, ByteBuffer.wrap(page).getShort(2), UTF_8);
  }

  /** The logical unit's NAA name, which is the same on every path to it. */
  public static long unitName(byte[] identification) {
    ByteBuffer page = ByteBuffer.wrap(identification);
    int at = HEADER_BYTES;
    while (page.getShort(at) != UNIT_NAA) {
      at += HEADER_BYTES + page.getShort(at + 2);
    }
    return page.getLong(at + HEADER_BYTES);
  }

  static byte[] standard(boolean isMapped) {
    return ByteBuffer.allocate(STANDARD_BYTES)
        .put(
            new byte[] {
              (byte) (isMapped ? DISK : NO_DEVICE),
              0,
              SPC_3,
              RESPONSE_FORMAT,
              STANDARD_BYTES - 5,
              0,
              MULTIPLE_PORTS,
              COMMAND_QUEUING
            })
        .put(VENDOR_PRODUCT_REVISION.getBytes(UTF_8))
        .array();
  }

  static Optional<byte[]> page(int code, Volume volume, PortId port, int transferBytes) {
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
      case IDENTIFICATION -> page(code, designators(volume.name(), port));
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

  private static byte[] designators(String volume, PortId port) {
    ByteBuffer list = ByteBuffer.allocate(2 * HEADER_BYTES + Long.BYTES + PortId.BYTES);
    list.putShort(UNIT_NAA)
        .putShort((short) Long.BYTES)
        .putLong(LOCALLY_ASSIGNED_NAA | Guids.forName(volume));
    port.writeTo(list.putShort(SRP_PORT_EUI_64).putShort((short) PortId.BYTES));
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
