package dev.weft.topology.tree;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Takes trees apart, and says so plainly when one has the wrong form. */
public final class Trees {
  private static final Set<String> NOTHING = Set.of("", "~", "null");

  private Trees() {}

  static String text(Tree tree, String expected) {
    if (tree instanceof Tree.Scalar scalar) {
      return scalar.text();
    }
    throw mismatch(tree, expected + " (in quotes if it starts with [ or {)");
  }

  static List<Tree> items(Tree tree) {
    if (tree instanceof Tree.Sequence sequence) {
      return sequence.items();
    }
    return isNothing(tree) ? List.of() : List.of(tree);
  }

  static List<Tree.Entry> entries(Tree tree, String what) {
    if (tree instanceof Tree.Mapping mapping) {
      return mapping.entries();
    }
    if (isNothing(tree)) {
      return List.of();
    }
    throw mismatch(tree, "'key: value' pairs for " + what);
  }

  static InputException mismatch(Tree tree, String expected) {
    return tree.location().error("expected " + expected + ", but found " + describe(tree));
  }

  /** A mapping with this value for a key. Any other tree is left for its reader to refuse. */
  public static Tree with(Tree tree, String key, Tree value) {
    if (!(tree instanceof Tree.Mapping) && !isNothing(tree)) {
      return tree;
    }
    List<Tree.Entry> entries = new ArrayList<>(entries(without(tree, key), key));
    entries.add(new Tree.Entry(key, value, value.location()));
    return new Tree.Mapping(entries, tree.location());
  }

  /** A mapping without a key. Any other tree stays as it is. */
  public static Tree without(Tree tree, String key) {
    return tree instanceof Tree.Mapping mapping
        ? new Tree.Mapping(
            mapping.entries().stream().filter(entry -> !entry.key().equals(key)).toList(),
            tree.location())
        : tree;
  }

  public static boolean isNothing(Tree tree) {
    return tree instanceof Tree.Scalar scalar && NOTHING.contains(scalar.text());
  }

  private static String describe(Tree tree) {
    if (tree instanceof Tree.Scalar scalar) {
      return scalar.text().isEmpty() ? "nothing" : Quotes.of(scalar.text());
    }
    return tree instanceof Tree.Sequence ? "a list" : "'key: value' pairs";
  }
}
