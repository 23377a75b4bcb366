package dev.weft.topology.output;

import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where an output's path leads, whether or not a file is there yet. */
public final class OutputPaths {
  private static final int MAX_LINKS = 40;

  private OutputPaths() {}

  /** Follows every symbolic link, but stops at a process's descriptors. */
  public static Path of(Path path) {
    Path at = inRealFolder(path);
    for (int links = 0; !at.startsWith("/proc") && Files.isSymbolicLink(at); links++) {
      if (links == MAX_LINKS) {
        throw Location.of(path.toString()).error("its symbolic links form a loop");
      }
      try {
        at = inRealFolder(at.resolveSibling(Files.readSymbolicLink(at)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return at;
  }

  /** An absolute path whose folders, as far as they exist, are no links. */
  public static Path inRealFolder(Path path) {
    Path absolute = path.toAbsolutePath();
    Path folder = absolute.getParent();
    if (folder == null) {
      return absolute;
    }
    try {
      return (Files.exists(folder) ? folder.toRealPath() : inRealFolder(folder))
          .resolve(absolute.getFileName())
          .normalize();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
