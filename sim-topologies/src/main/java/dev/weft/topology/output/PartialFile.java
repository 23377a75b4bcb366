package dev.weft.topology.output;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The hidden file in which an output grows. It is locked while its writer lives, so the next writer
 * in the folder can tell those that killed runs left, and removes them.
 */
final class PartialFile implements Closeable {
  private static final String GLOB = ".weft-????????-????-????-????-????????????.partial";

  /** Closing a file drops all this process's locks on it, so our own are never opened twice. */
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel channel;

  private PartialFile(Path folder, boolean isSecret) throws IOException {
    path = folder.resolve(".weft-" + UUID.randomUUID() + ".partial");
    OURS.add(path);
    channel =
        FileChannel.open(
            path,
            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
            PosixFilePermissions.asFileAttribute(
                PosixFilePermissions.fromString(isSecret ? "rw-------" : "rw-rw-rw-")));
    path.toFile().deleteOnExit();
  }

  /** A secret one is for its owner's eyes alone. {@code folder} is a real path. */
  static PartialFile in(Path folder, boolean isSecret) throws IOException {
    removeAbandoned(folder);
    while (true) {
      PartialFile file = new PartialFile(folder, isSecret);
      // Until it is locked, another run may take it for abandoned.
      if (file.lock() && Files.exists(file.path)) {
        return file;
      }
      file.close();
    }
  }

  Path path() {
    return path;
  }

  FileChannel channel() {
    return channel;
  }

  /** Removes the file, unless it has been moved away. */
  @Override
  public void close() throws IOException {
    try (channel) {
      Files.deleteIfExists(path);
    } finally {
      OURS.remove(path);
    }
  }

  private boolean lock() {
    try {
      return channel.tryLock() != null;
    } catch (IOException noLocksHere) {
      // Then nobody can lock it to remove it either.
      return true;
    }
  }

  private static void removeAbandoned(Path folder) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, GLOB)) {
      for (Path file : files) {
        if (!OURS.contains(file) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          removeIfUnlocked(file);
        }
      }
    } catch (IOException | DirectoryIteratorException unlistable) {
      // A folder that cannot be listed may still take the output.
    }
  }

  private static synchronized void removeIfUnlocked(Path file) {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      if (channel.tryLock() != null) {
        Files.delete(file);
      }
    } catch (IOException notOursToRemove) {
      // It is another user's, or has just gone.
    }
  }
}
