package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import java.util.List;
import java.util.stream.Collectors;

/** A ring of links can fill up and wait on itself. All traffic is taken to share one VL. */
final class CreditLoop implements FindingRule {
  @Override
  public void run(CheckContext check) {
    AllRoutes routes = check.forwarding().routes();
    List<ChannelDependencies.Exit> any = routes.turns().cycle();
    List<ChannelDependencies.Exit> ofHosts = any.isEmpty() ? any : routes.hostTurns().cycle();
    if (!ofHosts.isEmpty()) {
      report(check, Severity.ERROR, ofHosts, "traffic between hosts can deadlock on one VL");
    } else if (!any.isEmpty()) {
      report(
          check,
          Severity.INFO,
          any,
          "only routes of aggregation nodes or routers close this cycle");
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
