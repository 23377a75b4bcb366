package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.routing.ForwardingTables;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the forwarding tables of one sweep. */
final class RouteWalker {
  private final Function<SubnetNode, byte[]> tables;
  private final int switchCount;
  private final Map<SubnetPort, Capacity> capacities = new HashMap<>();

  RouteWalker(Function<SubnetNode, byte[]> tables, int switchCount) {
    this.tables = tables;
    this.switchCount = switchCount;
  }

  /**
   * What the route to one of an end port's LIDs can carry, if it arrives by links that are Active.
   */
  Optional<Capacity> walk(SubnetPort from, SubnetPort to, int lid) {
    Capacity capacity = capacity(from);
    SubnetPort at = from;
    for (int hops = 0; !at.endPort().equals(to); hops++) {
      SubnetPort exit = at.node().isSwitch() ? exit(at.node(), lid) : hops == 0 ? at : null;
      SubnetPort entry = exit == null ? null : exit.peer();
      if (exit == null || entry == null || exit.state() != PortState.ACTIVE || hops > switchCount) {
        return Optional.empty();
      }
      capacity = capacity.and(capacity(exit)).and(capacity(entry));
      at = entry;
    }
    return Optional.of(capacity.and(capacity(to)));
  }

  private @Nullable SubnetPort exit(SubnetNode node, int lid) {
    byte[] table = tables.apply(node);
    int number = lid < table.length ? table[lid] & 0xFF : ForwardingTables.NO_ROUTE;
    return number == ForwardingTables.NO_ROUTE ? null : node.port(number);
  }

  private Capacity capacity(SubnetPort port) {
    return capacities.computeIfAbsent(port, Capacity::of);
  }
}
