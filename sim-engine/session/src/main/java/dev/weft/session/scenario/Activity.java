package dev.weft.session.scenario;

import dev.weft.simulator.Testbed;
import dev.weft.topology.input.Location;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The traffic, I/O or pings that one step starts. If they fail, so does the run, unless an
 * expectation judges them instead.
 */
public final class Activity {
  /** Begins the work. */
  public interface Starter {
    /** If any of the work fails, {@code onFailure} gets the cause in words, once, at its end. */
    void start(Testbed testbed, Consumer<String> onFailure);
  }

  final String kind;
  final String name;
  private final Location location;
  private Activities.@Nullable Cohort cohort;
  private boolean isJudged;

  Milestone end = new Milestone();

  /** {@code kind} is a noun, such as "ping". */
  public Activity(String kind, String name, Location location) {
    this.kind = kind;
    this.name = name;
    this.location = location;
  }

  /** Whether an expectation judges it. */
  boolean isJudged() {
    return isJudged || (cohort != null && cohort.isJudged);
  }

  void join(Activities.Cohort others) {
    cohort = others;
  }

  void judge() {
    isJudged = true;
  }

  StepFailure failure(String cause) {
    return new StepFailure(location, kind, name, cause);
  }
}
