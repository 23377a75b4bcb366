package dev.weft.session.scenario;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import dev.weft.topology.input.Location;

/** How an expectation ended. */
public record Verdict(Location location, boolean passed, String expected, String actual)
    implements Event {
  /** What is to be said of one that failed. */
  public String complaint() {
    return "expected " + expected + ", but " + actual;
  }

  @Override
  public String kind() {
    return passed ? "expectation_met" : "expectation_failed";
  }

  @Override
  public String describe(NodeNaming names) {
    return passed ? "as expected: " + expected : "FAILED: " + complaint();
  }

  @Override
  public boolean isAboutTheFabric() {
    return false;
  }
}
