package dev.weft.testing;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The checkout under test. */
public final class Project {
  public static final Path ROOT =
      Path.of(requireNonNull(System.getProperty("weft.root"), "Maven sets -Dweft.root"));

  private static final Set<String> NOT_SOURCES = Set.of("target", ".cache", ".git");

  private Project() {}

  /**
   * Its files, from the root. Folders of output are left out, since other tests change them
   * meanwhile.
   */
  public static List<Path> sources() {
    return filesIn(ROOT.toFile()).map(ROOT::relativize).toList();
  }

  private static Stream<Path> filesIn(File folder) {
    return Stream.of(folder.listFiles((in, name) -> !NOT_SOURCES.contains(name)))
        .flatMap(file -> file.isDirectory() ? filesIn(file) : Stream.of(file.toPath()));
  }
}
