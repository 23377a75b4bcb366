package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Optional;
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
    List<SubnetPort> targets = loss.destinations.stream().map(check.forwarding()::port).toList();
    String cost =
        Words.count(loss.routes, "route")
            + (loss.hostRoutes > 0 ? "" : ", none of them between hosts");
    describe(check, end, targets)
        .ifPresent(
            fault ->
                check.report(
                    FindingKind.UNREACHABLE,
                    loss.hostRoutes > 0 ? Severity.ERROR : Severity.WARNING,
                    ports(check.forwarding(), end, targets),
                    fault + ", which breaks " + cost));
  }

  /** What becomes of the packets for some ports, unless the cause has been reported. */
  static Optional<String> describe(
      CheckContext check, AllRoutes.Break end, List<SubnetPort> targets) {
    SubnetPort exit = exit(check.forwarding(), end);
    if (exit.number() == 0) {
      return Optional.of(check.name(exit.node()) + " has no route to " + check.names(targets))
          .filter(fault -> check.forwarding().tables().get(end.sw()).isUnicastComplete());
    }
    String fate = end.isLoop() ? "round a forwarding loop" : whereTo(check, exit);
    return Optional.of(check.name(exit) + " sends packets for " + check.names(targets) + " " + fate)
        .filter(fault -> !isExplained(check, exit));
  }

  /** The port at fault, and then those whose packets it loses. */
  static List<SubnetPort> ports(
      ActiveRoutes forwarding, AllRoutes.Break end, List<SubnetPort> targets) {
    return Stream.concat(Stream.of(exit(forwarding, end)), targets.stream()).toList();
  }

  /** Port 0 stands for an entry that names no port. */
  private static SubnetPort exit(ActiveRoutes forwarding, AllRoutes.Break end) {
    SubnetNode node = forwarding.node(end.sw());
    return node.port(end.port() <= node.portCount() ? end.port() : 0);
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
