package dev.weft.api.result;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What some failures would do, the worst first.
 *
 * @param load how many routes cross the busiest link as the fabric is
 * @param busiest the port that sends those, unless no route passes between switches
 * @param staticRoutesOnly true if traffic may take other routes than these, and otherwise null
 * @param adaptiveSwitches those that can route adaptively, or null if none can
 * @param shard null unless this is one share of a study
 */
public record WhatIfResult(
    String name,
    long load,
    Optional<String> busiest,
    List<Failure> failures,
    @Nullable Boolean staticRoutesOnly,
    @Nullable List<String> adaptiveSwitches,
    @Nullable StudyShare shard) {
  /**
   * The fabric after one failure and the repair of its routes.
   *
   * @param kind {@code link}, {@code switch}, or {@code set} for parts that fail together
   * @param hostsCutOff those that have no port left
   * @param rise the change in {@code load}
   */
  public record Failure(
      String kind,
      String name,
      List<String> hostsCutOff,
      int portsCutOff,
      boolean smCutOff,
      long load,
      long rise,
      Optional<String> busiest) {
    public static final Comparator<Failure> BY_LOAD =
        Comparator.comparingLong(Failure::load).reversed().thenComparing(Failure::name);
  }

  public WhatIfResult {
    failures =
        failures.stream()
            .sorted(
                Comparator.<Failure>comparingInt(failure -> failure.hostsCutOff.size())
                    .thenComparingInt(Failure::portsCutOff)
                    .reversed()
                    .thenComparing(Failure.BY_LOAD))
            .toList();
  }
}
