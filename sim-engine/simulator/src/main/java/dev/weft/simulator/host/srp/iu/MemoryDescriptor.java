package dev.weft.simulator.host.srp.iu;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/** A run of the initiator's registered memory. */
public record MemoryDescriptor(long address, int key, int length) {
  public static final int BYTES = 16;

  /** The descriptors of an indirect table. */
  public static List<MemoryDescriptor> inTable(byte[] table) {
    return listFrom(ByteBuffer.wrap(table), table.length / BYTES);
  }

  public static byte[] table(List<MemoryDescriptor> descriptors) {
    ByteBuffer table = ByteBuffer.allocate(descriptors.size() * BYTES);
    descriptors.forEach(descriptor -> descriptor.writeTo(table));
    return table.array();
  }

  static MemoryDescriptor from(ByteBuffer in) {
    return new MemoryDescriptor(in.getLong(), in.getInt(), in.getInt());
  }

  static List<MemoryDescriptor> listFrom(ByteBuffer in, int count) {
    return Stream.generate(() -> from(in)).limit(count).toList();
  }

  void writeTo(ByteBuffer out) {
    out.putLong(address).putInt(key).putInt(length);
  }
}
