package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.BreadthFirst;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A link that the master could bring up is still in Init or Armed. */
final class PortNotActive implements FindingRule {
  @Override
  public void run(Examination exam) {
    List<SubnetPort> masters = exam.inspection.masters();
    if (masters.size() != 1 || exam.links.stream().allMatch(Ports::isActive)) {
      return;
    }
    Set<SubnetPort> controlled = controlledFrom(masters.get(0), exam);
    for (SubnetPort port : exam.links) {
      SubnetPort peer = port.farEnd();
      if (!Ports.isActive(port)
          && controlled.contains(port.endPort())
          && controlled.contains(peer.endPort())) {
        String states = port.state() + (port.state() == peer.state() ? "" : " and " + peer.state());
        String cause = exam.link(port) + " has trained, but is stuck in " + states;
        exam.error(FindingKind.PORT_NOT_ACTIVE, Ports.ends(port), cause);
      }
    }
  }

  /** The end ports that are not at or behind a node that no manager can write to. */
  private static Set<SubnetPort> controlledFrom(SubnetPort master, Examination exam) {
    Set<SubnetPort> found = new HashSet<>();
    BreadthFirst.from(
        master,
        found,
        at ->
            at.exits().stream()
                .flatMap(exit -> Stream.ofNullable(exit.peer()))
                .filter(peer -> !isLocked(peer, exam))
                .map(SubnetPort::endPort));
    return found;
  }

  private static boolean isLocked(SubnetPort port, Examination exam) {
    return port.endPort().hidesKey() || exam.blames(port, FindingKind.DUPLICATE_GUID);
  }
}
