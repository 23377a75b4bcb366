package dev.weft.session.spec;

import dev.weft.topology.file.InputFiles;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputPaths;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps an output from replacing a file that the command reads, under whatever name, or another of
 * its outputs. It knows the files that have been read when it is asked.
 */
public final class OverwriteGuard {
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

  private final Map<String, Path> arguments;
  private final InputFiles inputs;

  /** {@code arguments} are the files that the command line names, by their flags. */
  public OverwriteGuard(Map<String, Path> arguments, InputFiles inputs) {
    this.arguments = arguments;
    this.inputs = inputs;
  }

  /** Refuses an output of this flag that would cost a file. */
  public void refuse(String flag, Path output) throws IOException {
    Optional<String> conflict = conflict(flag, output);
    if (conflict.isPresent()) {
      throw new InputException(
          Location.of(flag), output + " " + conflict.get() + ", and would be overwritten");
    }
  }

  public boolean allows(String flag, Path output) throws IOException {
    return conflict(flag, output).isEmpty();
  }

  private Optional<String> conflict(String flag, Path output) throws IOException {
    for (Map.Entry<String, Path> other : arguments.entrySet()) {
      if (!other.getKey().equals(flag) && isSame(other.getValue(), output)) {
        return Optional.of("is also given as " + other.getKey());
      }
    }
    if (Files.exists(output)) {
      for (Path input : inputs.all(FileFormat.keys())) {
        if (isSame(input, output) || isInFolder(input, output)) {
          return Optional.of("is one of the fabric's own files");
        }
      }
    }
    return Optional.empty();
  }

  /** A folder of tables is read whole, and its files may be links to elsewhere. */
  private static boolean isInFolder(Path folder, Path output) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, Files::isRegularFile)) {
        for (Path file : files) {
          if (isSame(file, output)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** A device such as /dev/null can be named twice without loss. */
  private static boolean isSame(Path named, Path output) throws IOException {
    Path file = named.equals(TextFile.STANDARD_INPUT) ? STANDARD_INPUT : named;
    if (Files.exists(file) && Files.exists(output)) {
      return (Files.isRegularFile(file) || Files.isDirectory(file))
          && Files.isSameFile(file, output);
    }
    return OutputPaths.of(file).equals(OutputPaths.of(output));
  }
}
