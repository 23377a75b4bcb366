package dev.weft.session.scenario.invariant;

import dev.weft.simulator.Testbed;
import java.util.Optional;

/** Every verified write that was acknowledged is on its medium, and no read has shown otherwise. */
final class WritesIntact implements Invariant {

  @Override
  public Optional<String> nothingToCheck(Testbed testbed) {
    return testbed.io().hasVerifiedData()
        ? Optional.empty()
        : Optional.of("no load with verify has written or verified anything");
  }

  @Override
  public Optional<String> breach(ConnectedPart part) {
    return part.testbed().io().corruption();
  }
}
