package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.Destination;
import dev.weft.topology.text.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Adaptive routing is on in only some switches, or some of the ports that they choose lead astray.
 */
final class BadPortGroups implements FindingRule {
  @Override
  public void run(CheckContext check) {
    if (check.hasFound(FindingKind.SEVERAL_MASTERS)) {
      return;
    }
    check
        .forwarding()
        .groupRoutes()
        .ifPresent(
            routes -> {
              routes.losses().forEach((end, targets) -> reportLoss(check, end, targets));
              routes.avoided().forEach((end, targets) -> reportDeadPort(check, end, targets));
              reportStatic(check);
            });
  }

  private static void reportLoss(CheckContext check, AllRoutes.Break end, Set<Destination> all) {
    ActiveRoutes forwarding = check.forwarding();
    List<SubnetPort> targets = unreported(forwarding, end, all);
    if (!targets.isEmpty()) {
      Unreachable.describe(check, end, targets)
          .ifPresent(
              fault ->
                  check.error(
                      FindingKind.BAD_PORT_GROUP,
                      Unreachable.ports(forwarding, end, targets),
                      fault + ", on paths that only adaptive routing takes"));
    }
  }

  private static void reportDeadPort(
      CheckContext check, AllRoutes.Break end, Set<Destination> all) {
    ActiveRoutes forwarding = check.forwarding();
    SubnetPort exit = forwarding.node(end.sw()).port(end.port());
    List<SubnetPort> targets = unreported(forwarding, end, all);
    if (!targets.isEmpty() && !Unreachable.isExplained(check, exit)) {
      check.warning(
          FindingKind.BAD_PORT_GROUP,
          Unreachable.ports(forwarding, end, targets),
          check.name(exit)
              + " is down, and is still in the port groups for "
              + check.names(targets));
    }
  }

  /**
   * Leaves out those whose static routes break in the same way. A loop may go by another of its
   * ports there.
   */
  private static List<SubnetPort> unreported(
      ActiveRoutes forwarding, AllRoutes.Break end, Set<Destination> all) {
    Set<Destination> rest = new LinkedHashSet<>(all);
    forwarding
        .routes()
        .losses()
        .forEach(
            (known, loss) -> {
              if (known.equals(end) || (known.isLoop() && end.isLoop())) {
                rest.removeAll(loss.destinations);
              }
            });
    return rest.stream().map(forwarding::port).toList();
  }

  private static void reportStatic(CheckContext check) {
    Inspection inspection = check.inspection;
    List<SubnetNode> others =
        check.subnet.switches().stream().filter(inspection.staticSwitches::contains).toList();
    if (!others.isEmpty()) {
      check.warning(
          FindingKind.PARTLY_ADAPTIVE,
          others.stream().map(node -> node.port(0)).toList(),
          "adaptive routing is on in "
              + Words.count(inspection.portGroups.size(), "switch", "switches")
              + ", and off in "
              + Words.some(others.stream().map(check::name).toList()));
    }
  }
}
