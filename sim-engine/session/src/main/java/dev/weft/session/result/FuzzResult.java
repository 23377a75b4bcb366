package dev.weft.session.result;

import dev.weft.api.result.StudyShare;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code fuzz} found.
 *
 * @param file holds the first failure, made small. Without one, the shrunken parts are null.
 * @param shard null unless this is one share of a study
 */
public record FuzzResult(
    String name,
    int seeds,
    List<Failure> failures,
    Optional<String> file,
    @Nullable List<String> shrunkenFaults,
    @Nullable String shrunkenFailure,
    @Nullable StudyShare shard) {
  public static final int MAX_SEEDS = 10_000_000;

  /** A seed, and the first invariant that it broke. */
  public record Failure(long seed, String invariant, String actual) {}
}
