package dev.weft.management.takeover;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.partition.GroupTerms;
import dev.weft.management.partition.PartitionDefinition;
import dev.weft.management.partition.Partitions;
import dev.weft.topology.input.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/**
 * What an SA tells hosts that no port or switch holds: the terms of its multicast groups, and the
 * service level of its paths. Partitions are known by their numbers.
 *
 * @param partitions those that were asked about
 * @param groups an MCMemberRecord for each
 * @param hiddenQueueKeys the partitions whose broadcast group has a Q_Key that only their members
 *     may read. Its record has the usual one.
 * @param pathLevels the levels of some paths in each partition, as far as the SA showed any
 */
public record SaState(
    Set<Integer> partitions,
    Map<Gid, Struct> groups,
    Set<Integer> hiddenQueueKeys,
    Map<Integer, Set<Integer>> pathLevels,
    boolean hasQos) {

  /** That of an SA with these groups, whose paths have these levels or else 0. */
  public static SaState of(Map<Gid, Struct> groups, Map<Integer, Integer> levels, boolean hasQos) {
    Set<Integer> partitions = new TreeSet<>(levels.keySet());
    partitions.add(Partitions.DEFAULT);
    groups.values().forEach(group -> partitions.add(partitionOf(group)));
    Map<Integer, Set<Integer>> all = new HashMap<>();
    partitions.forEach(number -> all.put(number, Set.of(levels.getOrDefault(number, 0))));
    return new SaState(partitions, groups, Set.of(), all, hasQos);
  }

  public static int partitionOf(Struct group) {
    return PartitionKeys.partition(McMemberRecord.P_KEY.get(group));
  }

  /** Whether a file may have defined a group. Others are made by IPoIB or named by the SA. */
  public static boolean mayBeConfigured(Gid mgid) {
    return Mgids.broadcastOf(mgid).map(mgid::equals).orElse(Mgids.canBeChosen(mgid));
  }

  public static Gid broadcastOf(int partition) {
    return Mgids.broadcast(Mgids.LINK_LOCAL, partition | PartitionKeys.FULL);
  }

  public Optional<Struct> broadcastGroup(int partition) {
    return Optional.ofNullable(groups.get(broadcastOf(partition)));
  }

  /**
   * The one level of a partition's paths, if that is known. OpenSM gives a partition's paths the
   * level of its broadcast group, and without QoS all paths have 0.
   */
  public OptionalInt pathLevel(int partition) {
    Set<Integer> seen = pathLevels.getOrDefault(partition, Set.of());
    if (!seen.isEmpty()) {
      return seen.size() == 1 ? OptionalInt.of(seen.iterator().next()) : OptionalInt.empty();
    }
    return hasQos
        ? broadcastGroup(partition).stream().mapToInt(McMemberRecord.SL::get).findFirst()
        : OptionalInt.of(0);
  }

  /** A partition without members, as a file would define it. What is not known stays unstated. */
  public PartitionDefinition definition(int partition, Location location) {
    Optional<Struct> broadcast = broadcastGroup(partition);
    GroupTerms terms = broadcast.map(GroupTerms::of).orElse(GroupTerms.NO_GROUP);
    OptionalInt level =
        terms.serviceLevel() != 0
            ? OptionalInt.of(terms.serviceLevel())
            : pathLevel(partition).stream().filter(known -> hasQos).findFirst();
    if (hiddenQueueKeys.contains(partition)) {
      terms = terms.without(McMemberRecord.Q_KEY);
    }
    if (pathLevel(partition).isEmpty()) {
      terms = terms.without(McMemberRecord.SL);
    }
    List<PartitionDefinition.Group> others =
        groups.entrySet().stream()
            .filter(group -> partitionOf(group.getValue()) == partition)
            .filter(group -> mayBeConfigured(group.getKey()) && !Mgids.isIpoib(group.getKey()))
            .map(
                group ->
                    new PartitionDefinition.Group(group.getKey(), GroupTerms.of(group.getValue())))
            .toList();
    return new PartitionDefinition(
        "", partition, List.of(), false, level, broadcast.isPresent(), terms, others, location);
  }
}
