package dev.weft.topology.tree;

import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys that one kind of mapping may have. */
public final class Keys {
  private final String what;
  private final Map<String, Key<?>> byName = new LinkedHashMap<>();

  private Keys(String what, List<Key<?>> keys) {
    this.what = what;
    for (Key<?> key : keys) {
      if (byName.put(key.name(), key) != null) {
        throw new IllegalArgumentException(what + " declares '" + key.name() + "' twice");
      }
    }
  }

  /** Declares a mapping. Messages call it {@code what}, such as "a switch". */
  public static Keys of(String what, Key<?>... keys) {
    return new Keys(what, List.of(keys));
  }

  /** Declares a mapping that has these keys and more. */
  public Keys extend(String newWhat, Key<?>... more) {
    return new Keys(newWhat, Stream.concat(all().stream(), Stream.of(more)).toList());
  }

  public String what() {
    return what;
  }

  public List<Key<?>> all() {
    return List.copyOf(byName.values());
  }

  public Optional<Key<?>> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Reads every value, whether or not it is asked for later. An empty value has no keys. */
  public Values read(Tree tree) {
    Map<String, Located<?>> values = new HashMap<>();
    for (Tree.Entry entry : Trees.entries(tree, what)) {
      Key<?> key = byName.get(entry.key());
      if (key == null) {
        throw entry.location().error(unknown(entry, values.values()));
      }
      Located<?> value = new Located<>(key.type().read(entry.value()), entry.location());
      Located<?> earlier = values.put(key.name(), value);
      if (earlier != null) {
        throw entry
            .location()
            .error("'" + key.name() + "' is already given at " + earlier.location());
      }
    }
    return new Values(what, values, tree.location());
  }

  /** Reads the short form of a mapping, which is the value of one key alone. */
  public Values readAs(Key<?> key, Tree value) {
    return read(
        new Tree.Mapping(
            List.of(new Tree.Entry(key.name(), value, value.location())), value.location()));
  }

  private String unknown(Tree.Entry entry, Collection<Located<?>> earlier) {
    String name = entry.key();
    String cause = "unknown key " + Quotes.withoutHex(name) + " in " + what;
    int colon = name.indexOf(':');
    if (colon > 0 && byName.containsKey(name.substring(0, colon))) {
      return cause + "; put a space after the colon";
    }
    if (Trees.isNothing(entry.value())
        && earlier.stream().anyMatch(value -> value.location().equals(entry.location()))) {
      return cause + "; if a comma cut it off from the value before it, put that in quotes";
    }
    if (name.contains(" -- ")) {
      return cause + "; in a link, put no space after the colon";
    }
    String known = " (which takes " + String.join(", ", byName.keySet()) + ")";
    return cause + known + Spelling.hint(name, byName.keySet());
  }
}
