package dev.weft.session.scenario.invariant;

import dev.weft.management.mad.smp.PortState;
import java.util.Optional;
import java.util.stream.Stream;

/** Every link that has trained is Active at both ends, and so is port 0 of every switch. */
final class LinksActive implements Invariant {

  @Override
  public Optional<String> breach(ConnectedPart part) {
    return Stream.concat(part.linkedPorts().stream(), part.switches().stream())
        .filter(port -> part.state(port) != PortState.ACTIVE)
        .findFirst()
        .map(port -> part.name(port) + " is " + part.state(port));
  }
}
