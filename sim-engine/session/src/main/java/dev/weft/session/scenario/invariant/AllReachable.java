package dev.weft.session.scenario.invariant;

import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Data from every end port reaches every LID, whatever the partitions allow. Tables go by the
 * destination alone, so it is enough that each adapter can send and each switch has a route, by
 * every port of its group.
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
      Optional<String> fault = follow(part, from, address, new HashSet<>(), sound);
      if (fault.isPresent()) {
        return Optional.of(
            "%s does not reach LID %s of %s: %s"
                .formatted(
                    part.name(from), address.lid(), part.name(address.owner()), fault.get()));
      }
    }
    return Optional.empty();
  }

  /** Walks until each way arrives, or meets a switch whose routes are known to be sound. */
  private static Optional<String> follow(
      ConnectedPart part,
      PortRef at,
      ConnectedPart.Address address,
      Set<PortRef> visited,
      Set<PortRef> sound) {
    if (at.equals(address.owner()) || sound.contains(at)) {
      return Optional.empty();
    }
    if (!part.isOnSwitch(at)) {
      return Optional.of("it is routed to " + part.name(at));
    }
    if (!visited.add(at)) {
      return Optional.of("the route loops at " + part.name(at));
    }
    List<PortRef> exits = part.exits(at, address.lid());
    for (PortRef exit : exits) {
      Optional<String> fault =
          blockage(part, exit)
              .or(() -> follow(part, part.beyond(exit).orElseThrow(), address, visited, sound));
      if (fault.isPresent()) {
        return fault;
      }
      if (exits.size() > 1 && part.avoids(exit, address.lid())) {
        return Optional.of(part.name(exit) + " leads there, but is taken for a dead end");
      }
    }
    sound.add(at);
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
