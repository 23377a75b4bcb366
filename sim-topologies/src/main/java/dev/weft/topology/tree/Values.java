package dev.weft.topology.tree;

import dev.weft.topology.input.Location;
import java.util.Map;
import java.util.Optional;

/** The checked values of one mapping. */
public final class Values {
  private final String what;
  private final Map<String, Located<?>> byName;
  private final Location location;

  Values(String what, Map<String, Located<?>> byName, Location location) {
    this.what = what;
    this.byName = Map.copyOf(byName);
    this.location = location;
  }

  @SuppressWarnings("unchecked") // Keys stored what this key's own type read.
  public <T> Optional<T> get(Key<T> key) {
    Located<?> found = byName.get(key.name());
    return found == null ? Optional.empty() : Optional.of((T) found.value());
  }

  public <T> T require(Key<T> key) {
    return get(key)
        .orElseThrow(() -> location.error(what + " needs '" + key.name() + "': " + key.help()));
  }

  public boolean has(Key<?> key) {
    return byName.containsKey(key.name());
  }

  /** Where the mapping starts. */
  public Location location() {
    return location;
  }

  /** Where the key is written or, if it is not, where the mapping starts. */
  public Location location(Key<?> key) {
    Located<?> found = byName.get(key.name());
    return found == null ? location : found.location();
  }
}
