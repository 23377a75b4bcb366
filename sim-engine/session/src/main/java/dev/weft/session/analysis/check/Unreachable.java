package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** The tables do not take one adapter's packets to another, though Active links join the two. */
final class Unreachable implements FindingRule {
  @Override
  public void run(CheckContext check) {
    if (check.hasFound(FindingKind.SEVERAL_MASTERS)) {
      return;
    }
    ActiveRoutes forwarding = check.forwarding();
    for (SubnetPort port : forwarding.unaddressed()) {
      check.error(
          FindingKind.UNREACHABLE, List.of(port), check.name(port) + " is Active, but has no LID");
    }
    forwarding.routes().losses().forEach((end, loss) -> report(check, end, loss));
  }

  private static void report(CheckContext check, AllRoutes.Break end, AllRoutes.Loss loss) {
    ActiveRoutes forwarding = check.forwarding();
    SubnetNode node = forwarding.node(end.sw());
    boolean hasExit = end.port() >= 1 && end.port() <= node.portCount();
    SubnetPort exit = node.port(hasExit ? end.port() : 0);
    if (hasExit
        ? isExplained(check, exit)
        : !forwarding.tables().get(end.sw()).isUnicastComplete()) {
      return;
    }
    List<SubnetPort> targets = loss.destinations.stream().map(forwarding::port).toList();
    String fate = end.isLoop() ? "round a forwarding loop" : whereTo(check, exit);
    String fault =
        hasExit
            ? check.name(exit) + " sends packets for " + check.names(targets) + " " + fate
            : check.name(node) + " has no route to " + check.names(targets);
    String cost =
        Words.count(loss.routes, "route")
            + (loss.hostRoutes > 0 ? "" : ", none of them between hosts");
    check.report(
        FindingKind.UNREACHABLE,
        loss.hostRoutes > 0 ? Severity.ERROR : Severity.WARNING,
        Stream.concat(Stream.of(exit), targets.stream()).toList(),
        fault + ", which breaks " + cost);
  }

  /** The port is up and in trouble of its own, or its lost link has been reported. */
  static boolean isExplained(CheckContext check, SubnetPort exit) {
    return !exit.hasBeenRead()
        || (exit.state() != PortState.DOWN && !PortFacts.isActive(exit))
        || check.blames(exit, FindingKind.MISSING_LINK, FindingKind.MISSING_NODE);
  }

  private static String whereTo(CheckContext check, SubnetPort exit) {
    SubnetPort peer = exit.peer();
    return peer == null ? "into a link that is down" : "to " + check.name(peer);
  }
}
