package dev.weft.topology.diff;

import java.util.Optional;

/** An added part has no {@code before}, and a removed part has no {@code after}. */
public record Difference<T>(Change change, Optional<T> before, Optional<T> after) {
  static <T> Difference<T> added(T part) {
    return new Difference<>(Change.ADDED, Optional.empty(), Optional.of(part));
  }

  static <T> Difference<T> removed(T part) {
    return new Difference<>(Change.REMOVED, Optional.of(part), Optional.empty());
  }

  static <T> Difference<T> of(Change change, T before, T after) {
    return new Difference<>(change, Optional.of(before), Optional.of(after));
  }

  /** The part as it was last seen. */
  public T latest() {
    return after.or(() -> before).orElseThrow();
  }
}
