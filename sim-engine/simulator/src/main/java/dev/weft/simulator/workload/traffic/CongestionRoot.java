package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What has been seen of one congested link. It counts every flow, and keeps those that waited
 * longest.
 */
final class CongestionRoot {
  private static final int LISTED = 10;

  private static final class Side {
    long count;
    final List<FlowRoles.Role> longest = new ArrayList<>();

    void offer(FlowRoles.Role role) {
      if (!longest.contains(role)) {
        longest.add(role);
      }
      if (longest.size() > LISTED) {
        longest.sort(ORDER);
        longest.remove(LISTED);
      }
    }
  }

  private static final Comparator<FlowRoles.Role> ORDER =
      Comparator.<FlowRoles.Role>comparingLong(role -> -role.waitedNs)
          .thenComparing(role -> role.flow.from());

  final PortRef port;
  private final PortRef farEnd;
  private final Side causes = new Side();
  private final Side victims = new Side();
  long durationNs;

  CongestionRoot(PortRef port, PortRef farEnd) {
    this.port = port;
    this.farEnd = farEnd;
  }

  /**
   * A look that stands for so much time has found a flow waiting. Once it has crossed the link, it
   * stays a cause.
   */
  void note(FlowRoles.Role role, boolean crosses, long look, long forNs) {
    if (role.lastLook < 0) {
      role.isCause = crosses;
      sideOf(role).count++;
    } else if (crosses && !role.isCause) {
      victims.count--;
      victims.longest.remove(role);
      role.isCause = true;
      causes.count++;
    }
    role.waitedNs += role.lastLook == look ? 0 : forNs;
    role.lastLook = look;
    sideOf(role).offer(role);
  }

  CongestedLink report(Topology topology) {
    return new CongestedLink(
        direction(List.of(port, farEnd), topology),
        durationNs,
        causes.count,
        victims.count,
        parties(causes, topology),
        parties(victims, topology));
  }

  private Side sideOf(FlowRoles.Role role) {
    return role.isCause ? causes : victims;
  }

  private static List<CongestedLink.Party> parties(Side side, Topology topology) {
    return side.longest.stream()
        .sorted(ORDER)
        .map(
            role ->
                new CongestedLink.Party(
                    role.flow.step(),
                    topology.name(role.flow.from()),
                    role.flow.to().map(topology::name),
                    direction(role.heldAt, topology)))
        .toList();
  }

  private static CongestedLink.Direction direction(List<PortRef> ends, Topology topology) {
    return new CongestedLink.Direction(topology.name(ends.get(0)), topology.name(ends.get(1)));
  }
}
