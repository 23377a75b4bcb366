package dev.weft.management.qos;

import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A port group, a level or a rule of a qos-policy.conf, as it becomes a mapping. */
final class PolicyBlock {
  private final Map<String, List<Tree>> values = new LinkedHashMap<>();
  private final Location location;

  PolicyBlock(Location location) {
    this.location = location;
  }

  /** The values of one key add up to a list. */
  PolicyBlock add(Key<?> key, Object value, Location at) {
    values
        .computeIfAbsent(key.name(), name -> new ArrayList<>())
        .add(new Tree.Scalar(value.toString(), at));
    return this;
  }

  PolicyBlock add(Key<?> key, Object value) {
    return add(key, value, location);
  }

  boolean has(Key<?> key) {
    return values.containsKey(key.name());
  }

  boolean isNamed(String name) {
    return values.getOrDefault(PolicySection.NAME.name(), List.of()).stream()
        .map(ValueType.text()::read)
        .anyMatch(name::equalsIgnoreCase);
  }

  Tree toTree() {
    List<Tree.Entry> entries = new ArrayList<>();
    values.forEach(
        (key, items) -> {
          Location at = items.get(0).location();
          entries.add(
              new Tree.Entry(
                  key, items.size() == 1 ? items.get(0) : new Tree.Sequence(items, at), at));
        });
    return new Tree.Mapping(entries, location);
  }
}
