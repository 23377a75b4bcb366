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
  public void run(Examination exam) {
    if (exam.hasFound(FindingKind.SEVERAL_MASTERS)) {
      return;
    }
    Forwarding forwarding = exam.forwarding();
    for (SubnetPort port : forwarding.unaddressed()) {
      exam.report(
          FindingKind.UNREACHABLE,
          Severity.ERROR,
          List.of(port),
          exam.name(port) + " is Active, but has no LID");
    }
    forwarding
        .routes()
        .losses()
        .forEach(
            (end, loss) -> {
              SubnetNode node = forwarding.node(end.sw());
              Optional<SubnetPort> exit =
                  end.port() >= 1 && end.port() <= node.portCount()
                      ? Optional.of(node.port(end.port()))
                      : Optional.empty();
              if (!exit.map(port -> isExplained(exam, port))
                  .orElse(!forwarding.tables().get(end.sw()).isUnicastComplete())) {
                List<SubnetPort> targets =
                    loss.destinations.stream().map(forwarding::port).toList();
                String to = Words.some(targets.stream().map(exam::name).toList());
                String fault =
                    exit.map(
                            port ->
                                "%s sends packets for %s %s"
                                    .formatted(
                                        exam.name(port),
                                        to,
                                        end.isLoop()
                                            ? "round a forwarding loop"
                                            : whither(exam, port)))
                        .orElse(exam.name(node) + " has no route to " + to);
                exam.report(
                    FindingKind.UNREACHABLE,
                    loss.hostRoutes > 0 ? Severity.ERROR : Severity.WARNING,
                    Stream.concat(Stream.of(exit.orElse(node.port(0))), targets.stream()).toList(),
                    fault
                        + ", which breaks "
                        + Words.count(loss.routes, "route")
                        + (loss.hostRoutes > 0 ? "" : ", none of them between hosts"));
              }
            });
  }

  /** The port is up and in trouble of its own, or its lost link has been reported. */
  static boolean isExplained(Examination exam, SubnetPort exit) {
    return !exit.hasBeenRead()
        || (exit.state() != PortState.DOWN && !Ports.isActive(exit))
        || exam.blames(exit, FindingKind.MISSING_LINK, FindingKind.MISSING_NODE);
  }

  private static String whither(Examination exam, SubnetPort exit) {
    SubnetPort peer = exit.peer();
    return peer == null ? "into a link that is down" : "to " + exam.name(peer);
  }
}
