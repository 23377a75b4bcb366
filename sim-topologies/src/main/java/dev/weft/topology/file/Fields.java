package dev.weft.topology.file;

import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.List;

/** Collects a mapping that is to be written. */
public final class Fields {
  private static final Location NOWHERE = Location.of("");

  private final List<Tree.Entry> entries = new ArrayList<>();

  /** A tree as it is, fields as a mapping, a list as a sequence and anything else as its text. */
  public static Tree tree(Object value) {
    if (value instanceof List<?> list) {
      return new Tree.Sequence(list.stream().map(Fields::tree).toList(), NOWHERE);
    }
    if (value instanceof Fields fields) {
      return fields.toTree();
    }
    return value instanceof Tree tree ? tree : new Tree.Scalar(value.toString(), NOWHERE);
  }

  /** The entries of a mapping, but for those with these keys. */
  public static Fields without(Tree.Mapping mapping, String... keys) {
    Fields rest = new Fields();
    mapping.entries().stream()
        .filter(entry -> !List.of(keys).contains(entry.key()))
        .forEach(rest.entries::add);
    return rest;
  }

  public Fields put(String name, Object value) {
    entries.add(new Tree.Entry(name, tree(value), NOWHERE));
    return this;
  }

  void putUnless(Key<?> key, Object value, Object usual) {
    if (!value.equals(usual)) {
      put(key.name(), value);
    }
  }

  void putUnlessEmpty(Key<?> key, Fields fields) {
    if (!fields.entries.isEmpty()) {
      put(key.name(), fields.toTree());
    }
  }

  public Tree.Mapping toTree() {
    return new Tree.Mapping(entries, NOWHERE);
  }
}
