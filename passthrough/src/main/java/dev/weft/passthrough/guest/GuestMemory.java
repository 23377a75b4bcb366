package dev.weft.passthrough.guest;

import dev.weft.simulator.verbs.MemoryRegion;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.function.Uncheck;

/** A guest's RAM: a file of QEMU's, in which an offset is a DMA address. */
final class GuestMemory implements Closeable {
  /** Bytes that lie together in RAM. */
  record Extent(long address, long length) {}

  private final FileChannel file;
  private final long size;

  GuestMemory(Path path) throws IOException {
    file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
    size = file.size();
  }

  /**
   * Opens the RAM of a running QEMU. It has no name in any folder, so nothing is left of it after a
   * kill.
   */
  static GuestMemory ofProcess(int pid) throws IOException {
    try (DirectoryStream<Path> descriptors =
        Files.newDirectoryStream(Path.of("/proc", Integer.toString(pid), "fd"))) {
      for (Path descriptor : descriptors) {
        if (Files.readSymbolicLink(descriptor).toString().startsWith("/memfd:memory-backend")) {
          return new GuestMemory(descriptor);
        }
      }
    }
    throw new IOException("process " + pid + " has no guest's memory");
  }

  Extent whole() {
    return new Extent(0, size);
  }

  /** Some extents as one region. Each must be within the {@link #whole}. */
  MemoryRegion region(List<Extent> extents) {
    return MemoryRegion.external(
        new MemoryRegion.External() {
          @Override
          public void read(long offset, byte[] into) {
            transfer(slice(extents, offset, into.length), into, file::read);
          }

          @Override
          public void write(long offset, byte[] from) {
            transfer(slice(extents, offset, from.length), from, file::write);
          }
        },
        lengthOf(extents));
  }

  static long lengthOf(List<Extent> extents) {
    return extents.stream().mapToLong(Extent::length).sum();
  }

  /** The extents that hold part of what some others hold. */
  static List<Extent> slice(List<Extent> extents, long offset, long length) {
    List<Extent> parts = new ArrayList<>(2);
    long start = 0;
    for (Extent extent : extents) {
      long from = Math.max(offset, start);
      long to = Math.min(offset + length, start + extent.length);
      if (from < to) {
        parts.add(new Extent(extent.address + from - start, to - from));
      }
      start += extent.length;
    }
    return parts;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static void transfer(
      List<Extent> parts, byte[] bytes, IOBiFunction<ByteBuffer, Long, Integer> access) {
    int done = 0;
    for (Extent part : parts) {
      // QEMU seals the file's size, so a transfer within it is never cut short.
      done += Uncheck.apply(access, ByteBuffer.wrap(bytes, done, (int) part.length), part.address);
    }
  }
}
