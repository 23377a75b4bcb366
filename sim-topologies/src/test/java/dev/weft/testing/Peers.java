package dev.weft.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The stock InfiniBand software that {@code .ci/unpack-peers} provides. Asking for something that
 * is missing skips the test, or fails it when CI=true.
 */
public final class Peers {
  private static final Path UNPACKED = Project.ROOT.resolve(".cache/peers");

  private Peers() {}

  /** Finds a program, such as {@code opensm}, among the unpacked peers or else on the PATH. */
  public static Path tool(String name) {
    Stream<Path> installed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of);
    return Stream.concat(Stream.of(UNPACKED.resolve("bin")), installed)
        .map(folder -> folder.resolve(name).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> missing(name));
  }

  /** Finds an unpacked library, such as {@code libibmad.so.5}. Load those that it needs first. */
  public static Path library(String name) {
    return unpacked("lib", name);
  }

  /** Finds an unpacked C header, such as {@code infiniband/mad.h}. */
  public static Path header(String name) {
    return unpacked("include", name);
  }

  private static Path unpacked(String folder, String name) {
    Path file = UNPACKED.resolve(folder).resolve(name);
    return Files.exists(file) ? file : missing(name);
  }

  private static Path missing(String name) {
    String reason = name + " is missing; on Debian, .ci/unpack-peers provides it";
    if ("true".equals(System.getenv("CI"))) {
      return fail(reason);
    }
    System.err.println("Skipped: " + reason);
    return abort(reason);
  }

  /** The folder with Debian's kernel, for {@code WEFT_KERNEL}. */
  public static Path kernel() {
    return unpacked("kernel", "boot").getParent();
  }
}
