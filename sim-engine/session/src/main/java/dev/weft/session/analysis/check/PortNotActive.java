package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.BreadthFirst;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A link that the master could bring up is still in Init or Armed. */
final class PortNotActive implements FindingRule {
  @Override
  public void run(CheckContext check) {
    List<SubnetPort> masters = check.inspection.masters();
    if (masters.size() != 1 || check.links.stream().allMatch(PortFacts::isActive)) {
      return;
    }
    Set<SubnetPort> controlled = controlledFrom(masters.get(0), check);
    Map<SubnetPort, Finding> found = new LinkedHashMap<>();
    for (SubnetPort port : check.links) {
      SubnetPort peer = port.farEnd();
      if (!PortFacts.isActive(port)
          && controlled.contains(port.endPort())
          && controlled.contains(peer.endPort())) {
        String states = port.state() + (port.state() == peer.state() ? "" : " and " + peer.state());
        String cause = check.link(port) + " has trained, but is stuck in " + states;
        found.put(
            port,
            new Finding(
                FindingKind.PORT_NOT_ACTIVE,
                Severity.ERROR,
                List.of(check.name(port), check.name(peer)),
                cause));
      }
    }
    check.addForLinks(found, "are inactive");
  }

  /** The end ports that are not at or behind a node that no manager can write to. */
  private static Set<SubnetPort> controlledFrom(SubnetPort master, CheckContext check) {
    Set<SubnetPort> found = new HashSet<>();
    BreadthFirst.from(
        master,
        found,
        at ->
            at.exits().stream()
                .flatMap(exit -> Stream.ofNullable(exit.peer()))
                .filter(peer -> !isLocked(peer, check))
                .map(SubnetPort::endPort));
    return found;
  }

  private static boolean isLocked(SubnetPort port, CheckContext check) {
    return port.endPort().hidesKey() || check.blames(port, FindingKind.DUPLICATE_GUID);
  }
}
