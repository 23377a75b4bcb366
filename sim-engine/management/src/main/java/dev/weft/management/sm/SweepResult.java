package dev.weft.management.sm;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.routing.RoutingResult;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one sweep found and did.
 *
 * @param subnet empty if the local port did not answer
 * @param rival the manager that this one gave way to, without writing anything
 * @param obstacles why a careful manager wrote nothing, or in a dry run would not
 * @param routes empty if the sweep ended before routing
 * @param adaptiveLevels a bit for each SL that it routed adaptively
 * @param inactivePorts the linked ports that are not Active, whatever a dry run pretended
 */
public record SweepResult(
    Optional<Subnet> subnet,
    List<PeerSm> peers,
    Optional<PeerSm> rival,
    List<Obstacle> obstacles,
    Optional<RoutingResult> routes,
    int adaptiveLevels,
    boolean controlsCongestion,
    List<SubnetPort> inactivePorts,
    List<Problem> problems,
    long smps,
    long durationNs) {
  /** All that the user should know of, in words. */
  public Set<String> warnings() {
    Set<String> all = new LinkedHashSet<>();
    routes.ifPresent(computed -> all.addAll(computed.warnings()));
    problems.forEach(problem -> all.add(problem.toString()));
    return all;
  }
}
