package dev.weft.testing;

import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.file.InputFiles;
import java.nio.file.Path;
import java.util.Set;

/** Reads fabric files without a node name map, and without tracking what was read. */
public final class PlainFiles {
  private PlainFiles() {}

  public static FabricFile read(Path file, Set<String> sections) {
    return FabricFiles.read(file, sections, NodeNameMap.NONE, new InputFiles());
  }

  public static FabricFile parse(String text, String name, Set<String> sections) {
    return FabricFiles.parse(text, name, sections, new InputFiles());
  }
}
