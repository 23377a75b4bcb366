package dev.weft.simulator.host.scsi;

import dev.weft.simulator.verbs.MemoryRegion;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts and joins the data of commands. Blank memory stands for zeros, and stays blank if it can.
 */
public final class Payloads {
  public static final MemoryRegion NONE = MemoryRegion.blank(0);

  private Payloads() {}

  public static MemoryRegion slice(MemoryRegion whole, int from, int length) {
    if (length == whole.length()) {
      return whole;
    }
    return whole
        .bytes()
        .map(bytes -> MemoryRegion.of(Arrays.copyOfRange(bytes, from, from + length)))
        .orElseGet(() -> MemoryRegion.blank(length));
  }

  public static MemoryRegion join(List<MemoryRegion> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int length = Math.toIntExact(parts.stream().mapToLong(MemoryRegion::length).sum());
    if (parts.stream().allMatch(part -> part.bytes().isEmpty())) {
      return MemoryRegion.blank(length);
    }
    ByteBuffer whole = ByteBuffer.allocate(length);
    parts.forEach(part -> whole.put(content(part)));
    return MemoryRegion.of(whole.array());
  }

  /** The bytes, made now if the memory is blank. */
  public static byte[] content(MemoryRegion memory) {
    return memory.bytes().orElseGet(() -> new byte[(int) memory.length()]);
  }
}
