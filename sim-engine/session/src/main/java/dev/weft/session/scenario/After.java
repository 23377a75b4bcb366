package dev.weft.session.scenario;

import dev.weft.topology.input.Location;
import java.util.List;

/** An {@code after} as it was written. The steps that start with it share this very object. */
public final class After {
  /** The name that stands for a quiet fabric. */
  public static final String SETTLED = "settled";

  final List<String> names;
  final Location location;

  public After(List<String> names, Location location) {
    if (names.isEmpty()) {
      throw location.error("'after' needs the name of a step, or settled");
    }
    this.names = List.copyOf(names);
    this.location = location;
  }

  @Override
  public String toString() {
    return "after " + String.join(", ", names);
  }
}
