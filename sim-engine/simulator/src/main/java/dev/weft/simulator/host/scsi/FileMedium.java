package dev.weft.simulator.host.scsi;

import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A volume in a raw image. The file is locked while it is open, and is never created or resized.
 */
public final class FileMedium implements Medium {
  /**
   * Closing a file drops all this process's locks on it, so one that is held is not opened again.
   */
  private static final Set<Object> HELD = ConcurrentHashMap.newKeySet();

  private final FileChannel file;
  private final Object key;

  private FileMedium(FileChannel file, Object key) {
    this.file = file;
    this.key = key;
  }

  /** Several processes may share a file only if none of them writes to it. */
  public static synchronized FileMedium open(Located<Path> path, boolean isReadOnly) {
    String name = Quotes.of(path.value().toString());
    try {
      Object key = Files.readAttributes(path.value(), BasicFileAttributes.class).fileKey();
      if (!HELD.contains(key)) {
        FileChannel file =
            FileChannel.open(
                path.value(),
                isReadOnly
                    ? Set.of(StandardOpenOption.READ)
                    : Set.of(StandardOpenOption.READ, StandardOpenOption.WRITE));
        if (tryLock(file, isReadOnly)) {
          HELD.add(key);
          return new FileMedium(file, key);
        }
        file.close();
      }
      throw new InputException(
          path.location(), name + " is in use by another simulation or program");
    } catch (AccessDeniedException e) {
      throw new InputException(
          path.location(),
          isReadOnly
              ? "no permission to read " + name
              : "no permission to write to " + name + "; 'read_only: true' needs none");
    } catch (IOException e) {
      throw new InputException(path.location(), "cannot open " + name + ": " + e.getMessage());
    }
  }

  @Override
  public MemoryRegion read(long offset, int length) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(length);
    while (data.hasRemaining()) {
      if (file.read(data, offset + data.position()) < 0) {
        throw new EOFException();
      }
    }
    return MemoryRegion.of(data.array());
  }

  @Override
  public void write(long offset, MemoryRegion data) throws IOException {
    if (offset + data.length() > file.size()) {
      throw new EOFException();
    }
    ByteBuffer content = ByteBuffer.wrap(Payloads.content(data));
    while (content.hasRemaining()) {
      file.write(content, offset + content.position());
    }
  }

  /** The operating system's. A write is in it at once, and so outlasts this process. */
  @Override
  public boolean hasWriteCache() {
    return true;
  }

  @Override
  public void flush() throws IOException {
    file.force(false);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      HELD.remove(key);
    }
  }

  private static boolean tryLock(FileChannel file, boolean isShared) throws IOException {
    try {
      return file.tryLock(0, Long.MAX_VALUE, isShared) != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }
}
