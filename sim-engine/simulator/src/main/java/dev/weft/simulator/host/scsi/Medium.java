package dev.weft.simulator.host.scsi;

import dev.weft.simulator.verbs.MemoryRegion;
import java.io.IOException;

/** Where a volume's bytes are kept. Offsets and lengths are whole blocks within it. */
public interface Medium {
  /** There is no room for what was to be written, and none of it was. */
  final class FullException extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** A copy, which may be blank if it is all zeros. */
  MemoryRegion read(long offset, int length) throws IOException;

  void write(long offset, MemoryRegion data) throws IOException;

  /** Whether a write needs a {@link #flush} to outlast this machine's power. */
  default boolean hasWriteCache() {
    return false;
  }

  default void flush() throws IOException {}

  default void close() {}
}
