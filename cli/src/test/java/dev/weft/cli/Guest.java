package dev.weft.cli;

import dev.weft.testing.Command;
import dev.weft.testing.Guests;
import dev.weft.testing.Peers;
import dev.weft.testing.Project;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Linux guests for tests. Their scripts are among the resources. */
final class Guest {
  private Guest() {}

  /** {@code weft exec --vm}, in a JVM of its own. */
  static Command exec(Path folder, Object... arguments) {
    Command command =
        Command.of(
                Weft.process(
                        Stream.concat(Stream.of("exec", "--vm"), Stream.of(arguments)).toArray())
                    .toArray())
            .in(folder)
            .timeout(Duration.ofMinutes(10));
    Guests.environment().forEach(command::env);
    return command;
  }

  /** A guest that joins a served fabric and runs a command. */
  static Command on(ServedFabric fabric, String host, Path folder, Object... command) {
    return exec(
        folder,
        Stream.concat(Stream.of("--name", fabric.name(), "--on", host, "--"), Stream.of(command))
            .toArray());
  }

  /** The words that run a script, with some arguments. */
  static Object[] script(String name, Object... arguments) throws IOException {
    return Stream.concat(
            Stream.of("bash", "-c", text("common") + text(name), name), Stream.of(arguments))
        .toArray();
  }

  /** The words that run weft in a guest, on the real libibumad. */
  static List<Object> weft() {
    return Stream.concat(
            Stream.of("env", "WEFT_UMAD_LIBRARY=" + Peers.library("libibumad.so.3")),
            Weft.process().stream())
        .toList();
  }

  static Path blankImage(Path file, long bytes) throws IOException {
    try (RandomAccessFile image = new RandomAccessFile(file.toFile(), "rw")) {
      image.setLength(bytes);
    }
    return file;
  }

  private static String text(String script) throws IOException {
    return Files.readString(
        Project.ROOT.resolve("cli/src/test/resources/guest/" + script + ".bash"));
  }
}
