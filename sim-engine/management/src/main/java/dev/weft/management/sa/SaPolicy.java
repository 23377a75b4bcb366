package dev.weft.management.sa;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.qos.Qos;
import java.util.LinkedHashMap;
import java.util.List;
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

  /** With these groups and no QoS. */
  public static SaPolicy of(List<PreconfiguredGroup> preconfigured) {
    Map<Gid, Struct> groups = new LinkedHashMap<>();
    preconfigured.forEach(group -> groups.put(group.mgid(), group.record()));
    return new SaPolicy(
        groups, Set.copyOf(groups.keySet()), Optional.empty(), Map.of(), USUAL_LIFETIME);
  }
}
