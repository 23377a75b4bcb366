package dev.weft.session.scenario;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;

/** An {@link Activity} that failed, and that no expectation judges. */
public record StepFailure(Location location, String kind, String name, String cause) {
  public String complaint() {
    return kind + " " + Quotes.of(name) + " failed: " + cause;
  }
}
