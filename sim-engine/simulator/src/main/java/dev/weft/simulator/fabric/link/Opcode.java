package dev.weft.simulator.fabric.link;

/** The transport operations that packets carry, by their codes in the base transport header. */
public enum Opcode {
  SEND_FIRST(0x00, 0),
  SEND_MIDDLE(0x01, 0),
  SEND_LAST(0x02, 0),
  SEND_LAST_IMMEDIATE(0x03, Integer.BYTES),
  SEND_ONLY(0x04, 0),
  SEND_ONLY_IMMEDIATE(0x05, Integer.BYTES),
  SEND_LAST_INVALIDATE(0x16, Integer.BYTES),
  SEND_ONLY_INVALIDATE(0x17, Integer.BYTES),
  WRITE_FIRST(0x06, DataPacket.RDMA_HEADER_BYTES),
  WRITE_MIDDLE(0x07, 0),
  WRITE_LAST(0x08, 0),
  WRITE_LAST_IMMEDIATE(0x09, Integer.BYTES),
  WRITE_ONLY(0x0A, DataPacket.RDMA_HEADER_BYTES),
  WRITE_ONLY_IMMEDIATE(0x0B, DataPacket.RDMA_HEADER_BYTES + Integer.BYTES),
  READ_REQUEST(0x0C, DataPacket.RDMA_HEADER_BYTES),
  READ_RESPONSE_FIRST(0x0D, DataPacket.ACK_HEADER_BYTES),
  READ_RESPONSE_MIDDLE(0x0E, 0),
  READ_RESPONSE_LAST(0x0F, DataPacket.ACK_HEADER_BYTES),
  READ_RESPONSE_ONLY(0x10, DataPacket.ACK_HEADER_BYTES),
  ACKNOWLEDGE(0x11, DataPacket.ACK_HEADER_BYTES),
  DATAGRAM(0x64, DataPacket.DATAGRAM_HEADER_BYTES),
  /** A CNP, which carries a BECN where no acknowledgement can. */
  CONGESTION_NOTIFICATION(0x80, 0);

  private final int code;
  private final int headerBytes;
  private final boolean begins;
  private final boolean ends;
  private final boolean isWrite;

  Opcode(int code, int headerBytes) {
    this.code = code;
    this.headerBytes = headerBytes;
    begins = !name().contains("_MIDDLE") && !name().contains("_LAST");
    ends = !name().contains("_MIDDLE") && !name().contains("_FIRST");
    isWrite = name().startsWith("WRITE");
  }

  public int code() {
    return code;
  }

  /** The length of the extended transport header that comes with it. */
  public int headerBytes() {
    return headerBytes;
  }

  /** Whether a request with this opcode is the first packet of its message. */
  public boolean begins() {
    return begins;
  }

  /** Whether it is the last. */
  public boolean ends() {
    return ends;
  }

  public boolean isWrite() {
    return isWrite;
  }
}
