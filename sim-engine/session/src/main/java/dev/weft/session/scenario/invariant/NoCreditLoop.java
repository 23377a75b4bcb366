package dev.weft.session.scenario.invariant;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * No ring of links exists in which each waits for credits from the next, on one VL. Routes from and
 * to switches count too, and so does every port of a group.
 */
final class NoCreditLoop implements Invariant {

  @Override
  public Optional<String> breach(ConnectedPart part) {
    Map<PortRef, Set<PortRef>> waiters = waiters(part);
    dropThoseThatDrain(waiters);
    if (waiters.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "there is a credit loop through "
            + loop(waiters).stream().map(part::name).collect(Collectors.joining(", ")));
  }

  /** For each port of a switch, the ports of other switches whose packets leave by it next. */
  private static Map<PortRef, Set<PortRef>> waiters(ConnectedPart part) {
    Map<PortRef, Set<PortRef>> waiters = new HashMap<>();
    List<PortRef> switches = part.switches();
    for (ConnectedPart.Address address : part.addresses()) {
      Map<PortRef, List<PortRef>> exits = new HashMap<>();
      switches.forEach(at -> exits.put(at, part.exits(at, address.lid())));
      for (PortRef exit : exits.values().stream().flatMap(List::stream).toList()) {
        for (PortRef onward : part.beyond(exit).map(exits::get).orElse(List.of())) {
          waiters.computeIfAbsent(onward, port -> new TreeSet<>()).add(exit);
        }
      }
    }
    return waiters;
  }

  /** A port that nothing waits for is in no loop. What remains has a waiter that remains too. */
  private static void dropThoseThatDrain(Map<PortRef, Set<PortRef>> waiters) {
    do {
      waiters.values().forEach(ports -> ports.removeIf(port -> !waiters.containsKey(port)));
    } while (waiters.values().removeIf(Set::isEmpty));
  }

  /**
   * Goes from waiter to waiter until one comes round again. The result is in the packets' order.
   */
  private static List<PortRef> loop(Map<PortRef, Set<PortRef>> waiters) {
    List<PortRef> path = new ArrayList<>();
    PortRef at = Collections.min(waiters.keySet());
    while (!path.contains(at)) {
      path.add(0, at);
      at = requireNonNull(waiters.get(at)).iterator().next();
    }
    return path.subList(0, path.indexOf(at) + 1);
  }
}
