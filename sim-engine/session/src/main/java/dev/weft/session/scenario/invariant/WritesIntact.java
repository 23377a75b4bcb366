package dev.weft.session.scenario.invariant;

import dev.weft.simulator.Testbed;
import dev.weft.simulator.workload.io.IoLoads;
import java.util.Optional;

/** Every verified write that was acknowledged is on its medium, and no read has shown otherwise. */
final class WritesIntact implements Invariant {
  @Override
  public String name() {
    return "writes_intact";
  }

  @Override
  public Optional<String> nothingToCheck(Testbed testbed) {
    return IoLoads.on(testbed).hasVerifiedData()
        ? Optional.empty()
        : Optional.of("no load with verify has written or verified anything");
  }

  @Override
  public Optional<String> breach(ConnectedPart part) {
    return IoLoads.on(part.testbed()).corruption();
  }
}
