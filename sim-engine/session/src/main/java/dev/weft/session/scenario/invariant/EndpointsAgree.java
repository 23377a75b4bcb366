package dev.weft.session.scenario.invariant;

import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.ipoib.IpInterface;
import java.util.Optional;

/**
 * Each IPoIB interface has the same endpoints by address and by GID, and just the peers among them
 * by LID.
 */
final class EndpointsAgree implements Invariant {

  @Override
  public Optional<String> nothingToCheck(Testbed testbed) {
    return testbed.ipoib().interfaces().stream().anyMatch(IpInterface::hasEndpoints)
        ? Optional.empty()
        : Optional.of("no IPoIB interface has an endpoint");
  }

  /** A host that is cut off from every part keeps its tables, so all interfaces count. */
  @Override
  public Optional<String> breach(ConnectedPart part) {
    for (IpInterface each : part.testbed().ipoib().interfaces()) {
      Optional<String> fault = each.disagreement();
      if (fault.isPresent()) {
        return Optional.of("at " + each.settings().address() + ", " + fault.get());
      }
    }
    return Optional.empty();
  }
}
