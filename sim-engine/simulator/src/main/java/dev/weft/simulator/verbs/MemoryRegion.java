package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A memory region (MR). That of bulk traffic has a length but no content. */
public final class MemoryRegion {
  private final long length;
  private byte @Nullable [] bytes;
  private boolean isOnDemand;

  private MemoryRegion(long length, byte @Nullable [] bytes) {
    this.length = length;
    this.bytes = bytes;
  }

  /** The array itself, which an adapter may read or write until the work on it completes. */
  public static MemoryRegion of(byte[] bytes) {
    return new MemoryRegion(bytes.length, bytes);
  }

  /** Memory whose content nobody reads. */
  public static MemoryRegion blank(long length) {
    return new MemoryRegion(length, null);
  }

  /** Memory that stays blank until a packet with content is stored in it. The rest is then zero. */
  public static MemoryRegion onDemand(int length) {
    MemoryRegion memory = blank(length);
    memory.isOnDemand = true;
    return memory;
  }

  /** A copy of a packet's payload. */
  static MemoryRegion carriedBy(DataPacket packet) {
    return packet.payload == null ? blank(packet.payloadBytes()) : of(packet.payload.clone());
  }

  public long length() {
    return length;
  }

  /** The content, unless it is blank; not a copy. */
  public Optional<byte[]> bytes() {
    return Optional.ofNullable(bytes);
  }

  boolean holds(long offset, long count) {
    return offset >= 0 && count >= 0 && count <= length - offset;
  }

  /** Makes a packet carry part of this. */
  DataPacket load(
      DataPacket packet, Opcode opcode, @Nullable ExtendedHeader header, long offset, int count) {
    if (bytes != null) {
      packet.payload = Arrays.copyOfRange(bytes, (int) offset, (int) offset + count);
    }
    return packet.carry(opcode, header, count);
  }

  void store(DataPacket packet, long offset) {
    if (isOnDemand && bytes == null && packet.payload != null) {
      bytes = new byte[(int) length];
    }
    if (bytes != null && packet.payload != null) {
      System.arraycopy(packet.payload, 0, bytes, (int) offset, packet.payloadBytes());
    }
  }
}
