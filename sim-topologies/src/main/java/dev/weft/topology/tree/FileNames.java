package dev.weft.topology.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the paths in a tree by the {@link Shape} that is declared for it. What does not fit the
 * shape is passed over, for the tree's reader to refuse.
 */
public final class FileNames {
  private FileNames() {}

  public static List<Located<String>> in(Tree tree, Shape shape) {
    List<Located<String>> names = new ArrayList<>();
    replace(
        tree,
        shape,
        name -> {
          names.add(name);
          return name.value();
        });
    return names;
  }

  /** The same tree, with what {@code rename} makes of each path. */
  public static Tree replace(Tree tree, Shape shape, Function<Located<String>, String> rename) {
    if (shape instanceof Shape.FileName
        && tree instanceof Tree.Scalar scalar
        && !Trees.isNothing(tree)) {
      return new Tree.Scalar(
          rename.apply(new Located<>(scalar.text(), tree.location())), tree.location());
    } else if (shape instanceof Shape.ListOf list) {
      return tree instanceof Tree.Sequence sequence
          ? new Tree.Sequence(
              sequence.items().stream().map(item -> replace(item, list.item(), rename)).toList(),
              tree.location())
          : replace(tree, list.item(), rename);
    } else if (shape instanceof Shape.Either either) {
      return replace(
          tree, tree instanceof Tree.Scalar ? either.shortForm() : either.longForm(), rename);
    } else if (shape instanceof Shape.AnyOf any) {
      Tree replaced = tree;
      for (Shape form : any.forms()) {
        replaced = replace(replaced, form, rename);
      }
      return replaced;
    }
    return tree instanceof Tree.Mapping mapping ? replaceValues(mapping, shape, rename) : tree;
  }

  private static Tree replaceValues(
      Tree.Mapping mapping, Shape shape, Function<Located<String>, String> rename) {
    List<Tree.Entry> entries = new ArrayList<>();
    for (Tree.Entry entry : mapping.entries()) {
      Tree value =
          shapeOf(entry.key(), shape)
              .map(declared -> replace(entry.value(), declared, rename))
              .orElse(entry.value());
      entries.add(new Tree.Entry(entry.key(), value, entry.location()));
    }
    return new Tree.Mapping(entries, mapping.location());
  }

  private static Optional<Shape> shapeOf(String key, Shape mapping) {
    if (mapping instanceof Shape.Fields fields) {
      return fields.keys().find(key).map(declared -> declared.type().shape());
    }
    return mapping instanceof Shape.MapOf map ? Optional.of(map.value()) : Optional.empty();
  }
}
