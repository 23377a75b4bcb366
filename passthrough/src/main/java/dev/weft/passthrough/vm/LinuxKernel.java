package dev.weft.passthrough.vm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * A kernel with its modules and headers: installed if {@code root} is {@code /}, and else unpacked
 * there.
 */
record LinuxKernel(Path root, String release) {
  static final String VARIABLE = "WEFT_KERNEL";

  private static final Pattern INCLUDE = Pattern.compile("(?m)\\Ainclude (/\\S+/Makefile)$");

  /** Compares releases as {@code sort -V} does, so that 6.10 comes after 6.9. */
  static final Comparator<String> BY_VERSION =
      Comparator.comparing(
          release ->
              Pattern.compile("\\d+")
                  .matcher(release)
                  .replaceAll(number -> "%20s".formatted(number.group())));

  /** The newest that has an image, headers and InfiniBand's modules. */
  static Optional<LinuxKernel> newestUnder(Path root) throws IOException {
    if (!Files.isDirectory(modulesUnder(root))) {
      return Optional.empty();
    }
    try (Stream<Path> folders = Files.list(modulesUnder(root))) {
      return folders
          .map(folder -> new LinuxKernel(root, folder.getFileName().toString()))
          .filter(LinuxKernel::isComplete)
          .max(Comparator.comparing(LinuxKernel::release, BY_VERSION));
    }
  }

  Path image() {
    Path inBoot = root.resolve("boot/vmlinuz-" + release);
    return Files.exists(inBoot) ? inBoot : modules().resolve("vmlinuz");
  }

  Path modules() {
    return modulesUnder(root).resolve(release);
  }

  /** The link to the headers is an absolute one, which leads out of unpacked packages. */
  Path headers() {
    Path link = modules().resolve("build");
    return Files.isSymbolicLink(link) ? within(Uncheck.apply(Files::readSymbolicLink, link)) : link;
  }

  /** Debian's Makefile only includes a common one, by an absolute path too. */
  Path makefile() throws IOException {
    Path own = headers().resolve("Makefile");
    Matcher include = INCLUDE.matcher(Files.readString(own));
    return include.find() ? within(Path.of(include.group(1))) : own;
  }

  private Path within(Path target) {
    return target.isAbsolute()
        ? root.resolve(target.getRoot().relativize(target))
        : modules().resolve(target);
  }

  private boolean isComplete() {
    return Files.exists(image())
        && Files.exists(headers().resolve("Module.symvers"))
        && Files.isDirectory(modules().resolve("kernel/drivers/infiniband"));
  }

  private static Path modulesUnder(Path root) {
    Path merged = root.resolve("usr/lib/modules");
    return Files.isDirectory(merged) ? merged : root.resolve("lib/modules");
  }
}
