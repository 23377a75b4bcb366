package dev.weft.session.analysis.export;

import dev.weft.session.spec.FileFormat;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.output.OutputPaths;
import dev.weft.topology.tree.FileNames;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Shape;
import dev.weft.topology.tree.Tree;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Rewrites the paths in a fabric file, so that a copy elsewhere names the same files. */
public final class Relocation {
  private Relocation() {}

  /** {@code target} is empty for standard output. */
  public static FabricFile of(FabricFile file, Optional<Path> target) {
    Optional<Path> folder = target.flatMap(Relocation::folderOf);
    Keys format = FileFormat.keys();
    FabricFile moved = file;
    for (Map.Entry<String, Tree> section : file.sections().entrySet()) {
      Shape shape = format.find(section.getKey()).orElseThrow().type().shape();
      moved =
          moved.with(
              section.getKey(),
              FileNames.replace(section.getValue(), shape, name -> path(name, folder)));
    }
    return moved;
  }

  /** A stream may end up anywhere, and a link's file is read from either of two folders. */
  private static Optional<Path> folderOf(Path target) {
    boolean isPlainFile =
        Files.notExists(target, LinkOption.NOFOLLOW_LINKS)
            || Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS);
    return Optional.ofNullable(isPlainFile ? OutputPaths.inRealFolder(target).getParent() : null);
  }

  /** A relative path stays relative if it can, so that a folder of files can be moved as one. */
  private static String path(Located<String> name, Optional<Path> folder) {
    Path file = OutputPaths.inRealFolder(TextFile.pathOf(name));
    return Path.of(name.value()).isAbsolute()
        ? name.value()
        : folder.map(from -> from.relativize(file)).orElse(file).toString();
  }
}
