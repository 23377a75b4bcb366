package dev.weft.session.compare;

import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keys that lead to one value of a fabric file. A list on the way stands for all its items. */
record KeyPath(List<String> keys) {
  /** In a declared path, a name that the user chooses. */
  static final String ANY_NAME = "*";

  static KeyPath of(String... keys) {
    return new KeyPath(List.of(keys));
  }

  /** The value of a key, if the tree is a mapping that has it. */
  static Optional<Tree> find(Tree tree, String key) {
    return tree instanceof Tree.Mapping mapping
        ? mapping.entries().stream()
            .filter(entry -> entry.key().equals(key))
            .map(Tree.Entry::value)
            .findFirst()
        : Optional.empty();
  }

  String first() {
    return keys.get(0);
  }

  String last() {
    return keys.get(keys.size() - 1);
  }

  KeyPath rest() {
    return new KeyPath(keys.subList(1, keys.size()));
  }

  KeyPath then(String key) {
    return new KeyPath(Stream.concat(keys.stream(), Stream.of(key)).toList());
  }

  /** The path that a text spells in full, with its name in the place of {@link #ANY_NAME}. */
  Optional<KeyPath> spelledBy(String text) {
    Matcher found =
        Pattern.compile(
                keys.stream()
                    .map(key -> key.equals(ANY_NAME) ? "(.+)" : "(" + Pattern.quote(key) + ")")
                    .collect(Collectors.joining("\\.")))
            .matcher(text);
    return found.matches()
        ? Optional.of(
            new KeyPath(IntStream.rangeClosed(1, keys.size()).mapToObj(found::group).toList()))
        : Optional.empty();
  }

  /** Whether a text has its last key, and otherwise only some of those before that. */
  boolean isShortenedTo(String text) {
    List<String> words = List.of(text.split("\\.", -1));
    return !keys.contains(ANY_NAME)
        && last().equals(words.get(words.size() - 1))
        && keys.stream().filter(words::contains).toList().equals(words);
  }

  /** The tree with this value. Keys keep their order, since that of nodes decides their GUIDs. */
  Tree set(Tree tree, Tree value) {
    if (keys.isEmpty()) {
      return value;
    }
    if (tree instanceof Tree.Sequence list && !list.items().isEmpty()) {
      return new Tree.Sequence(
          list.items().stream().map(item -> set(item, value)).toList(), tree.location());
    }
    if (tree instanceof Tree.Scalar scalar
        && !Trees.isNothing(tree)
        && !scalar.text().matches("(?i)true|false|yes|no|on|off")) {
      throw tree.location()
          .error("this short form has no place for '%s'; write it with its keys", first());
    }
    List<Tree.Entry> entries =
        new ArrayList<>(tree instanceof Tree.Mapping mapping ? mapping.entries() : List.of());
    if (find(tree, first()).isEmpty()) {
      entries.add(new Tree.Entry(first(), new Tree.Scalar("", value.location()), value.location()));
    }
    entries.replaceAll(
        entry ->
            entry.key().equals(first())
                ? new Tree.Entry(
                    first(),
                    rest().set(entry.value(), value),
                    keys.size() == 1 ? value.location() : entry.location())
                : entry);
    return new Tree.Mapping(entries, tree.location());
  }

  @Override
  public String toString() {
    return String.join(".", keys);
  }
}
