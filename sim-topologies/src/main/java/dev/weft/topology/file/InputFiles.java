package dev.weft.topology.file;

import dev.weft.topology.tree.FileNames;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Shape;
import dev.weft.topology.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files that have been read for a fabric, and those that their sections name. */
public final class InputFiles {
  private record Section(String name, Tree content) {}

  private final List<Path> read = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();

  private Optional<TableSource> bundledTables = Optional.empty();

  /** The tables that lay beside the capture that was read last. They are given out once. */
  public Optional<TableSource> takeBundledTables() {
    Optional<TableSource> taken = bundledTables;
    bundledTables = Optional.empty();
    return taken;
  }

  void offerTables(TableSource tables) {
    bundledTables = Optional.of(tables);
  }

  public void add(Path file) {
    read.add(file);
  }

  /** Most commands write nothing, so a section is searched only when {@link #all} is called. */
  public void addNamedIn(String section, Tree content) {
    sections.add(new Section(section, content));
  }

  /** A folder is one of them as a whole. {@code format} declares the sections. */
  public List<Path> all(Keys format) {
    List<Path> all = new ArrayList<>(read);
    for (Section section : sections) {
      Shape shape = format.find(section.name).orElseThrow().type().shape();
      FileNames.in(section.content, shape).forEach(name -> all.add(TextFile.pathOf(name)));
    }
    return all;
  }
}
