package dev.weft.session.spec;

import dev.weft.topology.file.FabricFile;
import dev.weft.topology.tree.Tree;
import java.util.function.UnaryOperator;

/**
 * What makes a variant of a fabric file.
 *
 * @param yaml changes each YAML file of a chain of imports, before its cabling is read
 * @param sections changes the whole, once imports and OpenSM's files have been taken in
 */
public record SpecChanges(
    UnaryOperator<Tree> yaml, Overrides overrides, UnaryOperator<FabricFile> sections) {
  public static final SpecChanges NONE =
      new SpecChanges(tree -> tree, Overrides.NONE, file -> file);

  public SpecChanges andYaml(UnaryOperator<Tree> change) {
    return new SpecChanges(tree -> change.apply(yaml.apply(tree)), overrides, sections);
  }

  public SpecChanges and(Overrides more) {
    return new SpecChanges(yaml, more.or(overrides), sections);
  }

  public SpecChanges andSections(UnaryOperator<FabricFile> change) {
    return new SpecChanges(yaml, overrides, file -> change.apply(sections.apply(file)));
  }
}
