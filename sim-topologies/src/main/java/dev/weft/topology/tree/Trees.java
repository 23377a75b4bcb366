package dev.weft.topology.tree;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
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
