package dev.weft.takeover;

import dev.weft.mad.PartitionKeys;
import dev.weft.mad.Struct;
import dev.weft.mad.sa.Gid;
import dev.weft.mad.sa.McMemberRecord;
import dev.weft.mad.sa.Mgids;
import dev.weft.partition.Definition;
import dev.weft.partition.GroupTerms;
import dev.weft.partition.Partitions;
import dev.weft.sa.SaPolicy;
import dev.weft.topology.input.Location;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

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

  /** That of an SA which serves these definitions, with their service levels. */
  public static SaState of(Partitions defined) {
    Map<Gid, Struct> groups = new LinkedHashMap<>();
    defined.multicastGroups().forEach(group -> groups.put(group.mgid(), group.record()));
    Map<Integer, Set<Integer>> levels = new HashMap<>();
    defined.serviceLevels().forEach((number, level) -> levels.put(number, Set.of(level)));
    return new SaState(
        defined.definitions().stream().map(Definition::number).collect(Collectors.toSet()),
        groups,
        Set.of(),
        levels,
        !levels.isEmpty());
  }

  /** That of an SA with this policy, for the partitions that have groups or levels in it. */
  public static SaState of(SaPolicy policy) {
    Set<Integer> partitions = new TreeSet<>(policy.pathLevels().keySet());
    partitions.add(Partitions.DEFAULT);
    policy
        .groups()
        .values()
        .forEach(group -> partitions.add(PartitionKeys.partition(McMemberRecord.P_KEY.get(group))));
    Map<Integer, Set<Integer>> levels = new HashMap<>();
    partitions.forEach(
        number -> levels.put(number, Set.of(policy.pathLevels().getOrDefault(number, 0))));
    return new SaState(partitions, policy.groups(), Set.of(), levels, policy.qos().isPresent());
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

  /** A partition without members, as a file would define its broadcast group and its paths. */
  public Definition definition(int partition, Location location) {
    Optional<Struct> group = broadcastGroup(partition);
    GroupTerms terms = group.map(GroupTerms::of).orElse(GroupTerms.NO_GROUP);
    OptionalInt level =
        terms.serviceLevel() != 0
            ? OptionalInt.of(terms.serviceLevel())
            : pathLevel(partition).stream().filter(known -> hasQos).findFirst();
    return new Definition(
        "", partition, List.of(), false, level, group.isPresent(), terms, List.of(), location);
  }
}
