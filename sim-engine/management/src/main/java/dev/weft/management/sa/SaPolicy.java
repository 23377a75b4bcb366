package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.qos.PortKind;
import dev.weft.management.qos.Qos;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What an SA serves beyond what a sweep finds.
 *
 * @param groups those that exist from the start, as MCMemberRecords by their MGIDs
 * @param neverEnding those of them that outlast their members
 * @param pathLevels the service level of each partition's paths, by its number
 * @param lifetime that of paths, as 4.096 µs × 2^n
 */
public record SaPolicy(
    Map<Gid, Struct> groups,
    Set<Gid> neverEnding,
    Optional<Qos> qos,
    Map<Integer, Integer> pathLevels,
    int lifetime) {
  /** About a second, as is usual. */
  public static final int USUAL_LIFETIME = 18;

  static final SaPolicy NONE =
      new SaPolicy(Map.of(), Set.of(), Optional.empty(), Map.of(), USUAL_LIFETIME);

  /** The SL of a path whose query names none. */
  int pathLevel(int partitionKey) {
    return pathLevels.getOrDefault(PartitionKeys.partition(partitionKey), 0);
  }

  /** Whether the source discards an SL, or a switch does on the way. */
  boolean drops(int level, SubnetPort from, SubnetPort to) {
    if (qos.isEmpty()) {
      return false;
    }
    SubnetPort next = from.node().isSwitch() ? from : from.peer();
    boolean leavesSwitch =
        !from.equals(to)
            && next != null
            && next.node().isSwitch()
            && !next.node().equals(to.node());
    return qos.get().at(from).drops(level)
        || (leavesSwitch && qos.get().at(PortKind.SWE).drops(level));
  }
}
