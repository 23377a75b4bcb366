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
 * @param groups the hosts of each switch that has any
 * @param adaptiveRouting true if routes are spread over port groups, and otherwise null
 * @param staticRoutesOnly true if traffic may take other routes than these, and otherwise null
 * @param adaptiveSwitches those that can route adaptively, or null if none can
 * @param shard null unless this is one share of a study
 */
public record WhatIfResult(
    String name,
    long load,
    Optional<String> busiest,
    List<Failure> failures,
    List<Group> groups,
    @Nullable Boolean adaptiveRouting,
    @Nullable Boolean staticRoutesOnly,
    @Nullable List<String> adaptiveSwitches,
    @Nullable StudyShare shard) {
  /**
   * The hosts that have a port at one switch.
   *
   * @param name the switch's
   */
  public record Group(String name, List<String> hosts) {}

  /** How much of its rate in all-to-all traffic a group loses. */
  public record Loss(String group, double lostPercent) {}

  /** What the links can carry one way between two sets of groups, under any routing. */
  public record Capacity(
      List<String> from,
      List<String> to,
      double beforeGbps,
      double afterGbps,
      double lostPercent) {}

  /**
   * The fabric after one failure and the repair of its routes.
   *
   * @param kind {@code link}, {@code switch}, or {@code set} for parts that fail together
   * @param hostsCutOff those that have no port left
   * @param rise the change in {@code load}
   * @param harmPercent how much of the rate of all-to-all traffic is lost, over all hosts
   * @param hostsLosingPorts those that lose a port and keep another
   * @param slowed the groups that lose 1% or more, the worst first
   * @param capacity between the groups that are hit hardest, or null unless it falls
   */
  public record Failure(
      String kind,
      String name,
      List<String> hostsCutOff,
      int portsCutOff,
      boolean smCutOff,
      long load,
      long rise,
      Optional<String> busiest,
      double harmPercent,
      List<String> hostsLosingPorts,
      List<Loss> slowed,
      @Nullable Capacity capacity) {
    private double capacityLost() {
      return capacity == null ? 0 : capacity.lostPercent;
    }
  }

  public WhatIfResult {
    failures =
        failures.stream()
            .sorted(
                Comparator.<Failure>comparingInt(failure -> failure.hostsCutOff.size())
                    .thenComparingInt(Failure::portsCutOff)
                    .thenComparingDouble(Failure::harmPercent)
                    .thenComparingDouble(Failure::capacityLost)
                    .thenComparingLong(Failure::load)
                    .reversed()
                    .thenComparing(Failure::name))
            .toList();
  }
}
