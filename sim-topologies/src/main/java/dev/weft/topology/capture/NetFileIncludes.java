package dev.weft.topology.capture;

import dev.weft.topology.input.Decoding;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Opens the files that {@code include "name"} asks for, within bounds. */
final class NetFileIncludes {
  private static final int MAX_DEPTH = 8;
  private static final int MAX_FILES = 50_000;
  private static final long MAX_BYTES = 256L << 20;

  private final Consumer<Path> onInclude;
  private int files;
  private long bytes;

  NetFileIncludes(Consumer<Path> onInclude) {
    this.onInclude = onInclude;
  }

  /** Reads from just after the keyword. The name is relative to the file that holds it. */
  LineCursor open(LineCursor in, int depth, Consumer<String> warnings) {
    String name = in.quoted("a file's name");
    if (depth == MAX_DEPTH) {
      throw in.error("includes are nested more than 8 deep; does a file include itself?");
    }
    try {
      Path file = Path.of(in.location().source()).resolveSibling(name);
      if (!Files.isRegularFile(file)) {
        throw in.error("cannot include " + file + ": there is no such file");
      }
      onInclude.accept(file);
      bytes += Files.size(file);
      if (++files > MAX_FILES || bytes > MAX_BYTES) {
        throw in.error("more than 50,000 files or 256 MiB are included");
      }
      Location source = Location.of(file.toString());
      String text = Decoding.text(Files.readAllBytes(file), source, warnings);
      return new LineCursor(CaptureText.clean(text, source), source.source());
    } catch (IOException | InvalidPathException e) {
      throw in.error("cannot read the included file " + name);
    }
  }
}
