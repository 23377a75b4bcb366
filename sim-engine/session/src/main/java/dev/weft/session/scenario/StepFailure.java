package dev.weft.session.scenario;

import dev.weft.session.result.RunResult;
import dev.weft.topology.input.Location;

/** An {@link Activity} that failed, and that no expectation judges. */
public record StepFailure(Location location, String kind, String name, String cause) {
  public RunResult.FailedStep result() {
    return new RunResult.FailedStep(location.toString(), kind, name, cause);
  }
}
