package dev.weft.session.scenario;

import dev.weft.topology.input.Location;

/** How an expectation ended. */
public record Verdict(Location location, boolean passed, String expected, String actual) {
  /** What is to be said of one that failed. */
  public String complaint() {
    return "expected " + expected + ", but " + actual;
  }
}
