package dev.weft.session.scenario.invariant;

import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Data from every end port reaches every LID, whatever the partitions allow. Tables go by the
 * destination alone, so it is enough that each adapter can send and each switch has a route.
 */
final class AllReachable implements Invariant {

  @Override
  public Optional<String> breach(ConnectedPart part) {
    List<PortRef> switches = part.switches();
    Stream<Optional<String>> atEnds =
        part.endPorts().stream()
            .filter(port -> part.endPorts().size() > 1)
            .map(port -> cutOff(part, port));
    return Stream.concat(
            atEnds, part.addresses().stream().map(address -> stray(part, switches, address)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<String> cutOff(ConnectedPart part, PortRef endPort) {
    if (part.lid(endPort) == Lids.NONE) {
      return Optional.of(part.name(endPort) + " has no LID");
    }
    return part.isOnSwitch(endPort) ? Optional.empty() : blockage(part, endPort);
  }

  private static Optional<String> stray(
      ConnectedPart part, List<PortRef> switches, ConnectedPart.Address address) {
    Set<PortRef> sound = new HashSet<>();
    for (PortRef from : switches) {
      Optional<String> fault = follow(part, from, address, sound);
      if (fault.isPresent()) {
        return Optional.of(
            "%s does not reach LID %s of %s: %s"
                .formatted(
                    part.name(from), address.lid(), part.name(address.owner()), fault.get()));
      }
    }
    return Optional.empty();
  }

  /** Walks until it arrives, or meets a switch whose route is known to be sound. */
  private static Optional<String> follow(
      ConnectedPart part, PortRef from, ConnectedPart.Address address, Set<PortRef> sound) {
    List<PortRef> visited = new ArrayList<>();
    PortRef at = from;
    while (!at.equals(address.owner()) && !sound.contains(at)) {
      if (!part.isOnSwitch(at)) {
        return Optional.of("it is routed to " + part.name(at));
      }
      if (visited.contains(at)) {
        return Optional.of("the route loops at " + part.name(at));
      }
      visited.add(at);
      PortRef exit = part.exit(at, address.lid());
      Optional<String> blockage = blockage(part, exit);
      if (blockage.isPresent()) {
        return blockage;
      }
      at = part.beyond(exit).orElseThrow();
    }
    sound.addAll(visited);
    return Optional.empty();
  }

  private static Optional<String> blockage(ConnectedPart part, PortRef exit) {
    Node node = part.testbed().topology().node(exit);
    if (exit.port() == 0 || exit.port() > node.portCount()) {
      return Optional.of(node.name() + " has no route");
    }
    PortRef weaker =
        part.state(exit) == PortState.ACTIVE
            ? part.testbed().cabling().beyond(exit).orElseThrow()
            : exit;
    return part.state(weaker) == PortState.ACTIVE
        ? Optional.empty()
        : Optional.of(part.name(weaker) + " is " + part.state(weaker));
  }
}
