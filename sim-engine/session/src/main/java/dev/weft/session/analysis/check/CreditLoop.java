package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.text.Words;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A ring of links can fill up and wait on itself. */
final class CreditLoop implements FindingRule {
  @Override
  public void run(CheckContext check) {
    AllRoutes routes = check.forwarding().routes();
    List<ChannelDependencies.Exit> any = routes.turns().cycle();
    List<ChannelDependencies.Exit> ofHosts = any.isEmpty() ? any : routes.hostTurns().cycle();
    if (!ofHosts.isEmpty()) {
      judge(
          check,
          ofHosts,
          check.inspection.lanes.orElse(new LaneSearch.Verdict(ofHosts, Optional.empty())));
    }
    if (!check.hasFound(FindingKind.CREDIT_LOOP)) {
      check
          .forwarding()
          .groupRoutes()
          .ifPresent(groups -> judgeGroups(check, groups.turns().cycle()));
    }
    if (ofHosts.isEmpty() && !any.isEmpty() && !check.hasFound(FindingKind.CREDIT_LOOP)) {
      report(
          check,
          Severity.INFO,
          any,
          "only routes of aggregation nodes or routers close this cycle");
    }
  }

  /** A packet may take any of a group's ports, so no path's SL can be chosen to suit its way. */
  private static void judgeGroups(CheckContext check, List<ChannelDependencies.Exit> cycle) {
    int mask =
        check.inspection.portGroups.values().stream()
            .mapToInt(SwitchGroups::levels)
            .reduce(0, (one, other) -> one | other);
    List<Integer> levels = BitSet.valueOf(new long[] {mask}).stream().boxed().toList();
    if (!cycle.isEmpty() && !levels.isEmpty()) {
      String which =
          levels.size() == TableBlocks.VL_OF_SL.length()
              ? "any SL"
              : (levels.size() == 1 ? "SL " : "SLs ") + Words.some(levels);
      report(
          check,
          Severity.ERROR,
          cycle,
          "adaptively routed traffic between hosts can deadlock on " + which);
    }
  }

  private static void judge(
      CheckContext check, List<ChannelDependencies.Exit> onOneLane, LaneSearch.Verdict verdict) {
    if (!verdict.cycle().isEmpty()) {
      List<Integer> lanes =
          verdict.cycle().stream().map(ChannelDependencies.Exit::lane).distinct().sorted().toList();
      report(
          check,
          Severity.ERROR,
          verdict.cycle(),
          "traffic between hosts can deadlock on "
              + (lanes.size() == 1 ? "VL " : "VLs ")
              + Words.some(lanes));
    } else if (verdict.unread().isPresent()) {
      report(
          check,
          Severity.ERROR,
          onOneLane,
          "traffic between hosts can deadlock if it shares one VL, and its VLs could not be read");
      check.unchecked.add("the SLs and VLs of paths, since " + verdict.unread().get());
    }
  }

  private static void report(
      CheckContext check, Severity level, List<ChannelDependencies.Exit> cycle, String cause) {
    List<SubnetPort> ports =
        cycle.stream().map(exit -> check.forwarding().node(exit.sw()).port(exit.port())).toList();
    String ring =
        ports.stream().map(port -> check.name(port) + " -> ").collect(Collectors.joining());
    check.report(
        FindingKind.CREDIT_LOOP, level, ports, cause + ": " + ring + check.name(ports.get(0)));
  }
}
