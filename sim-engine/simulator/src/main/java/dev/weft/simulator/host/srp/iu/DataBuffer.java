package dev.weft.simulator.host.srp.iu;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Where a command's data is in the initiator's memory.
 *
 * @param listed the descriptors that the command itself carries
 * @param table only in the indirect format: where all the descriptors are
 */
public record DataBuffer(
    int length, List<MemoryDescriptor> listed, Optional<MemoryDescriptor> table) {
  public static final DataBuffer NONE = new DataBuffer(0, List.of(), Optional.empty());

  /** The table's descriptor and the total length. */
  public static final int INDIRECT_HEADER_BYTES = MemoryDescriptor.BYTES + Integer.BYTES;

  private static final int DIRECT = 1;
  private static final int INDIRECT = 2;

  public static DataBuffer direct(MemoryDescriptor only) {
    return new DataBuffer(only.length(), List.of(only), Optional.empty());
  }

  /** Whether the target must read the table to learn the rest of the descriptors. */
  public boolean isPartial() {
    return table.isPresent() && table.get().length() > listed.size() * MemoryDescriptor.BYTES;
  }

  /** Whether these descriptors have room for its whole length. */
  public boolean isCoveredBy(List<MemoryDescriptor> descriptors) {
    long room = 0;
    for (MemoryDescriptor descriptor : descriptors) {
      if (descriptor.length() < 0) {
        return false;
      }
      room += descriptor.length();
    }
    return length >= 0 && room >= length;
  }

  /** What a command needs after its CDB. Empty for a format that a login cannot have agreed on. */
  static OptionalInt wireBytes(int format, int count) {
    return switch (format) {
      case 0 -> OptionalInt.of(0);
      case DIRECT -> OptionalInt.of(MemoryDescriptor.BYTES);
      case INDIRECT -> OptionalInt.of(INDIRECT_HEADER_BYTES + count * MemoryDescriptor.BYTES);
      default -> OptionalInt.empty();
    };
  }

  static DataBuffer from(ByteBuffer in, int format, int count) {
    if (format == INDIRECT) {
      MemoryDescriptor table = MemoryDescriptor.from(in);
      return new DataBuffer(in.getInt(), MemoryDescriptor.listFrom(in, count), Optional.of(table));
    }
    return format == DIRECT ? direct(MemoryDescriptor.from(in)) : NONE;
  }

  int format() {
    return table.isPresent() ? INDIRECT : listed.isEmpty() ? 0 : DIRECT;
  }

  int wireBytes() {
    return wireBytes(format(), listed.size()).orElseThrow();
  }

  void writeTo(ByteBuffer out) {
    if (table.isPresent()) {
      table.get().writeTo(out);
      out.putInt(length);
    }
    listed.forEach(descriptor -> descriptor.writeTo(out));
  }
}
