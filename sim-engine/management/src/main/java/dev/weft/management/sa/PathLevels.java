package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.qos.PortKind;
import dev.weft.management.qos.Qos;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The service level and the lifetime of each path. */
final class PathLevels {
  private @Nullable Qos qos;
  private Map<Integer, Integer> byPartition = Map.of();
  private int lifetime = SaPolicy.USUAL_LIFETIME;

  void follow(SaPolicy policy) {
    qos = policy.qos().orElse(null);
    byPartition = policy.pathLevels();
    lifetime = policy.lifetime();
  }

  boolean hasQos() {
    return qos != null;
  }

  /** Between two ports. A port's path to itself takes no time. */
  int lifetime() {
    return lifetime;
  }

  /** For a query that names none. */
  int of(int partitionKey) {
    return byPartition.getOrDefault(PartitionKeys.partition(partitionKey), 0);
  }

  /** Whether the source discards the level, or a switch does on its way out. */
  boolean isDropped(int level, SubnetPort from, SubnetPort to) {
    if (qos == null) {
      return false;
    }
    SubnetPort next = from.node().isSwitch() ? from : from.peer();
    boolean leavesSwitch =
        !from.equals(to)
            && next != null
            && next.node().isSwitch()
            && !next.node().equals(to.node());
    return qos.at(from).drops(level) || (leavesSwitch && qos.at(PortKind.SWE).drops(level));
  }
}
