package dev.weft.api.result;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one fabric differs from another. */
public record DiffResult(
    int differences, List<Difference<Node>> nodes, List<Difference<Cable>> cables) {
  /** What was added has no {@code before}, and what was removed no {@code after}. */
  public record Difference<T>(String change, Optional<T> before, Optional<T> after) {
    /** The part as it was last seen. */
    public T latest() {
      return after.or(() -> before).orElseThrow();
    }
  }

  /** Its {@code portGuid} is null unless that is the only GUID that is known. */
  public record Node(String kind, String name, Optional<String> guid, @Nullable String portGuid) {}

  /** Of a cable that has moved, the first end is the one that stayed. */
  public record Cable(List<String> ends, Optional<String> rate) {}
}
