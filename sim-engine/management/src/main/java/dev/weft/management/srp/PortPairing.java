package dev.weft.management.srp;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gives local ports one target port each, and no two the same. Connections that exist stay. Then
 * the nth local port gets the target port in the nth place if it can, and the rest are paired so
 * that as many as possible have one.
 */
final class PortPairing {
  private final List<InitiatorPort> locals;
  private final List<Optional<Long>> places;
  private final List<Long> targetPorts;
  private final Map<Long, Integer> holders = new HashMap<>();
  private final Set<Long> connected = new HashSet<>();

  private PortPairing(List<InitiatorPort> locals, List<Optional<Long>> places) {
    this.locals = locals;
    this.places = places;
    targetPorts = places.stream().flatMap(Optional::stream).toList();
  }

  /**
   * The same local ports, each left with the targets of its own target port. If the number of
   * places differs from that of the local ports, nothing new is paired. Otherwise a dead port would
   * shift every pairing after it.
   *
   * @param places the GUIDs of the target ports in order, with a gap for each that is named and not
   *     seen
   */
  static List<InitiatorPort> of(List<InitiatorPort> locals, List<Optional<Long>> places) {
    return new PortPairing(locals, places).pair();
  }

  private List<InitiatorPort> pair() {
    List<Set<Long>> kept = locals.stream().map(this::connectedPorts).toList();
    kept.forEach(connected::addAll);
    int[] free =
        IntStream.range(0, locals.size())
            .filter(
                local ->
                    places.size() == locals.size()
                        && places.get(local).isPresent()
                        && kept.get(local).isEmpty())
            .toArray();
    for (int local : free) {
      places
          .get(local)
          .filter(guid -> canHave(local, guid))
          .ifPresent(guid -> holders.put(guid, local));
    }
    for (int local : free) {
      if (!holders.containsValue(local)) {
        seat(local, new HashSet<>());
      }
    }
    List<InitiatorPort> paired = new ArrayList<>();
    for (int local = 0; local < locals.size(); local++) {
      int own = local;
      LongPredicate isOwn =
          guid -> kept.get(own).contains(guid) || holders.getOrDefault(guid, -1) == own;
      paired.add(locals.get(local).keeping(target -> isOwn.test(target.portGuid())));
    }
    return paired;
  }

  /** A connection counts even while its own local port is down, if another sees its target port. */
  private Set<Long> connectedPorts(InitiatorPort port) {
    return port.connected().stream()
        .map(request -> request.dgid().guid())
        .filter(targetPorts::contains)
        .collect(Collectors.toSet());
  }

  /** Finds a local port a target port: a free one, or else one whose holder can move. */
  private boolean seat(int local, Set<Long> tried) {
    List<Long> choices =
        targetPorts.stream()
            .filter(guid -> canHave(local, guid))
            .sorted(Comparator.comparing(holders::containsKey))
            .toList();
    for (long guid : choices) {
      Integer holder = holders.get(guid);
      if (tried.add(guid) && (holder == null || seat(holder, tried))) {
        holders.put(guid, local);
        return true;
      }
    }
    return false;
  }

  private boolean canHave(int local, long guid) {
    return !connected.contains(guid)
        && locals.get(local).targets().stream().anyMatch(target -> target.portGuid() == guid);
  }
}
