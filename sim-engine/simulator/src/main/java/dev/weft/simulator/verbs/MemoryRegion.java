package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A memory region (MR). That of bulk traffic has a length but no content. */
public final class MemoryRegion {
  /** Memory outside this process, which an adapter reaches as by DMA. */
  public interface External {
    void read(long offset, byte[] into);

    void write(long offset, byte[] from);
  }

  private final long length;
  private byte @Nullable [] bytes;
  private boolean isOnDemand;
  private @Nullable External external;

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

  public static MemoryRegion external(External content, long length) {
    MemoryRegion memory = blank(length);
    memory.external = content;
    return memory;
  }

  /** A copy of a packet's payload. */
  static MemoryRegion carriedBy(DataPacket packet) {
    return packet.payload == null ? blank(packet.payloadBytes()) : of(packet.payload.clone());
  }

  public long length() {
    return length;
  }

  /** The content, unless it is blank or external; not a copy. */
  public Optional<byte[]> bytes() {
    return Optional.ofNullable(bytes);
  }

  /** Copies the beginning of external memory, as much as both hold. */
  public void read(byte[] into) {
    byte[] content = new byte[(int) Math.min(length, into.length)];
    requireNonNull(external).read(0, content);
    System.arraycopy(content, 0, into, 0, content.length);
  }

  boolean isBlank() {
    return bytes == null && external == null;
  }

  boolean isExternal() {
    return external != null;
  }

  boolean holds(long offset, long count) {
    return offset >= 0 && count >= 0 && count <= length - offset;
  }

  /** Makes a packet carry part of this. */
  DataPacket load(
      DataPacket packet, Opcode opcode, @Nullable ExtendedHeader header, long offset, int count) {
    if (bytes != null) {
      packet.payload = Arrays.copyOfRange(bytes, (int) offset, (int) offset + count);
    } else if (external != null) {
      packet.payload = new byte[count];
      external.read(offset, packet.payload);
    }
    return packet.carry(opcode, header, count);
  }

  /**
   * A blank payload stands for zeros, which only external memory is given: its owner reads them.
   */
  void store(DataPacket packet, long offset) {
    if (packet.payload != null) {
      write(offset, packet.payload);
    } else if (external != null) {
      write(offset, new byte[packet.payloadBytes()]);
    }
  }

  void write(long offset, byte[] content) {
    if (isOnDemand && bytes == null) {
      bytes = new byte[(int) length];
    }
    if (bytes != null) {
      System.arraycopy(content, 0, bytes, (int) offset, content.length);
    } else if (external != null) {
      external.write(offset, content);
    }
  }
}
