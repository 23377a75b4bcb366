package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Who a flow is, and what part it has had in each congested link. */
final class FlowRoles {
  /** A saturating uniform load would otherwise pair every host with every link. */
  private static final int MOST_ROOTS = 64;

  /** The flow's part in one. */
  static final class Role {
    final Identity flow;
    boolean isCause;
    long waitedNs;
    long lastLook = -1;

    /** The last destination that was found not to lie beyond the link. */
    int clearedLid = -1;

    /** The port nearest to the link at which it has waited, and the far end of that. */
    List<PortRef> heldAt = List.of();

    int linksToRoot = Integer.MAX_VALUE;

    Role(Identity flow) {
      this.flow = flow;
    }
  }

  /** Storage I/O and IPoIB have no step, and a host of a uniform load has no one receiver. */
  record Identity(Optional<String> step, PortRef from, Optional<PortRef> to) {}

  final Identity identity;
  private final Map<PortRef, Role> byRoot = new HashMap<>(0);

  FlowRoles(Identity identity) {
    this.identity = identity;
  }

  Optional<Role> at(PortRef root) {
    if (byRoot.size() < MOST_ROOTS) {
      byRoot.computeIfAbsent(root, unseen -> new Role(identity));
    }
    return Optional.ofNullable(byRoot.get(root));
  }

  boolean isCause() {
    return byRoot.values().stream().anyMatch(role -> role.isCause);
  }

  boolean isVictim() {
    return byRoot.values().stream().anyMatch(role -> !role.isCause);
  }
}
