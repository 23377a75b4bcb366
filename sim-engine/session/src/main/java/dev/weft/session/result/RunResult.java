package dev.weft.session.result;

import dev.weft.api.result.IoResult;
import dev.weft.api.result.JobResult;
import dev.weft.api.result.PingResult;
import dev.weft.api.result.TrafficResult;
import dev.weft.topology.input.Quotes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code run} has to say. The parts from {@code fast} to {@code pings} are null where the run
 * had none.
 *
 * @param status {@code up}, {@code partial} or {@code down}
 * @param unreachable the nodes that no manager found
 * @param rates of the links that are active, the fastest first
 */
public record RunResult(
    String name,
    String status,
    boolean simulated,
    long switches,
    long cas,
    long routers,
    int links,
    int activeLinks,
    List<LinkRate> rates,
    Optional<String> routing,
    boolean adaptiveRouting,
    List<Integer> adaptiveSls,
    boolean congestionControl,
    List<String> routingWarnings,
    long smps,
    List<Manager> managers,
    List<String> unreachable,
    List<String> inactiveLinks,
    List<String> problems,
    @Nullable Fast fast,
    @Nullable DryRunResult wouldChange,
    @Nullable Expectations expectations,
    @Nullable List<FailedStep> failedSteps,
    @Nullable TrafficResult traffic,
    @Nullable List<JobResult> jobs,
    @Nullable List<IoResult> io,
    @Nullable List<PingResult> pings,
    List<TimelineEntry> timeline) {
  public record LinkRate(String rate, boolean assumed, int links) {}

  /** One that has stopped has no last sweep. */
  public record Manager(
      String port, String state, int lids, long smps, Optional<Sweep> lastSweep) {}

  /**
   * {@code routing} is the engine and its method, if the sweep got that far. Its routes are static
   * if {@code adaptiveSls} is empty.
   */
  public record Sweep(
      long smps, long durationNs, Optional<String> routing, List<Integer> adaptiveSls) {}

  /** Fast mode. If its longest train was one packet, the run was as exact as any. */
  public record Fast(int longestTrain) {}

  public record Expectations(int passed, int failed, List<Unmet> failures) {}

  public record Unmet(String location, String expected, String actual) {}

  public record FailedStep(String location, String kind, String name, String cause) {
    public String complaint() {
      return location + ": " + kind + " " + Quotes.of(name) + " failed: " + cause;
    }
  }

  public List<Unmet> unmet() {
    return expectations == null ? List.of() : expectations.failures;
  }

  /** A scenario may leave a simulated subnet broken on purpose. Nobody means that of a real one. */
  public boolean hasFailed() {
    boolean wasApplied = !simulated && wouldChange == null;
    return (failedSteps != null && !failedSteps.isEmpty())
        || !unmet().isEmpty()
        || (wasApplied && !status.equals("up"));
  }
}
