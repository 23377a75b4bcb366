package dev.weft.management.opensm;

import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds a file that opensm.conf names, though both may have been copied from another machine. */
public final class OpenSmPaths {
  /** Each machine has its own files here, which say nothing of a copy's fabric. */
  private static final List<Path> INSTALLED = List.of(Path.of("/etc"), Path.of("/opt"));

  /** Upstream's and Red Hat's. It is usual for there to be no such file. */
  private static final Pattern DEFAULT =
      Pattern.compile("/etc/(opensm|rdma)/(partitions|qos-policy)\\.conf");

  private OpenSmPaths() {}

  /** The file as it is named, or else one of that name beside the file that names it. */
  public static Optional<Path> find(Located<String> name, Consumer<String> warn) {
    return find(name, INSTALLED, warn);
  }

  static Optional<Path> find(Located<String> name, List<Path> installed, Consumer<String> warn) {
    Path named = TextFile.pathOf(name);
    Path naming = Path.of(name.location().source()).toAbsolutePath().normalize();
    boolean isForeign =
        installed.stream().anyMatch(named::startsWith)
            && installed.stream().noneMatch(naming::startsWith);
    boolean exists = !Files.notExists(named);
    if (exists && !isForeign) {
      return Optional.of(named);
    }
    Path copy =
        TextFile.pathOf(new Located<>(String.valueOf(named.getFileName()), name.location()));
    if (Files.exists(copy)) {
      return Optional.of(copy);
    }
    if (exists || !DEFAULT.matcher(name.value()).matches()) {
      String why =
          exists
              ? "it is this machine's own, and may be for another fabric"
              : "there is no such file";
      warn.accept(
          name.location()
              .say(
                  "%s is not read: %s; put a copy at %s"
                      .formatted(Quotes.of(name.value()), why, Quotes.of(copy.toString()))));
    }
    return Optional.empty();
  }
}
