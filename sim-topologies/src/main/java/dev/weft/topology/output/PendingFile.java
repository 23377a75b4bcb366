package dev.weft.topology.output;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A file that is written beside its place, and takes that place only when it is whole. */
public final class PendingFile implements Closeable {
  private final Path place;
  private final Path target;
  private final @Nullable PartialFile partial;
  private final FileChannel channel;

  /** A secret one is for its owner's eyes alone. */
  public PendingFile(Path place, boolean isSecret) throws IOException {
    OutputFiles.checkPlace(place);
    this.place = place;
    target = OutputPaths.of(place);
    // A device, a pipe or an open descriptor such as /dev/stdout must not be replaced.
    boolean isStream =
        target.startsWith("/proc") || (Files.exists(target) && !Files.isRegularFile(target));
    try {
      partial = isStream ? null : PartialFile.in(requireNonNull(target.getParent()), isSecret);
      channel =
          partial == null ? FileChannel.open(place, StandardOpenOption.APPEND) : partial.channel();
      if (partial != null && Files.exists(target) && !isSecret) {
        Files.setPosixFilePermissions(partial.path(), Files.getPosixFilePermissions(target));
      }
    } catch (IOException e) {
      throw new WriteException(place.toString(), e);
    }
  }

  boolean isStream() {
    return partial == null;
  }

  /** It stays open until this is closed. */
  public OutputStream out() {
    return WriteException.naming(place.toString(), Channels.newOutputStream(channel));
  }

  /** Or a crash could leave the new name on a file whose contents never reached the disk. */
  void sync() throws IOException {
    try {
      if (partial != null) {
        channel.force(true);
      }
    } catch (IOException e) {
      throw new WriteException(place.toString(), e);
    }
  }

  public void publish() throws IOException {
    sync();
    try {
      if (partial != null) {
        Files.move(partial.path(), target, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new WriteException(place.toString(), e);
    }
  }

  /** Throws it away, unless it has been published. */
  @Override
  public void close() throws IOException {
    (partial == null ? channel : partial).close();
  }
}
