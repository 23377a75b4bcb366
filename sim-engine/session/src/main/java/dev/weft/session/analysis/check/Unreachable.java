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
  public void run(Examination exam) {
    if (exam.hasFound(FindingKind.SEVERAL_MASTERS)) {
      return;
    }
    Forwarding forwarding = exam.forwarding();
    for (SubnetPort port : forwarding.unaddressed()) {
      exam.error(
          FindingKind.UNREACHABLE, List.of(port), exam.name(port) + " is Active, but has no LID");
    }
    forwarding.routes().losses().forEach((end, loss) -> report(exam, end, loss));
  }

  private static void report(Examination exam, AllRoutes.Break end, AllRoutes.Loss loss) {
    Forwarding forwarding = exam.forwarding();
    SubnetNode node = forwarding.node(end.sw());
    boolean hasExit = end.port() >= 1 && end.port() <= node.portCount();
    SubnetPort exit = node.port(hasExit ? end.port() : 0);
    if (hasExit
        ? isExplained(exam, exit)
        : !forwarding.tables().get(end.sw()).isUnicastComplete()) {
      return;
    }
    List<SubnetPort> targets = loss.destinations.stream().map(forwarding::port).toList();
    String fate = end.isLoop() ? "round a forwarding loop" : whereTo(exam, exit);
    String fault =
        hasExit
            ? exam.name(exit) + " sends packets for " + exam.names(targets) + " " + fate
            : exam.name(node) + " has no route to " + exam.names(targets);
    String cost =
        Words.count(loss.routes, "route")
            + (loss.hostRoutes > 0 ? "" : ", none of them between hosts");
    exam.report(
        FindingKind.UNREACHABLE,
        loss.hostRoutes > 0 ? Severity.ERROR : Severity.WARNING,
        Stream.concat(Stream.of(exit), targets.stream()).toList(),
        fault + ", which breaks " + cost);
  }

  /** The port is up and in trouble of its own, or its lost link has been reported. */
  static boolean isExplained(Examination exam, SubnetPort exit) {
    return !exit.hasBeenRead()
        || (exit.state() != PortState.DOWN && !Ports.isActive(exit))
        || exam.blames(exit, FindingKind.MISSING_LINK, FindingKind.MISSING_NODE);
  }

  private static String whereTo(Examination exam, SubnetPort exit) {
    SubnetPort peer = exit.peer();
    return peer == null ? "into a link that is down" : "to " + exam.name(peer);
  }
}
