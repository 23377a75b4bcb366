package dev.weft.session.analysis.snapshot;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.partition.GroupTerms;
import dev.weft.management.partition.MembershipGrant;
import dev.weft.management.partition.PartitionDefinition;
import dev.weft.management.partition.PartitionMember;
import dev.weft.management.partition.Partitions;
import dev.weft.management.takeover.SaState;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works back from the P_Keys that ports hold to partitions that would give them those. */
final class HeldKeys {
  static final Location SOURCE = Location.of("--hardware");
  private static final int DEFAULT = PartitionKeys.partition(PartitionKeys.DEFAULT);

  private HeldKeys() {}

  /**
   * None, if every port is a full member of the default partition alone, and no SA tells of its
   * group.
   */
  static Partitions asPartitions(
      SortedMap<PortRef, int[]> keys,
      Optional<SaState> sa,
      Topology topology,
      Consumer<String> warn) {
    if (sa.isEmpty()
        && keys.values().stream()
            .flatMapToInt(IntStream::of)
            .filter(key -> PartitionKeys.partition(key) != 0)
            .allMatch(key -> key == PartitionKeys.DEFAULT)) {
      return Partitions.NONE;
    }
    SortedMap<Integer, SortedMap<PortRef, Boolean>> members =
        new TreeMap<>(Map.of(DEFAULT, new TreeMap<>()));
    keys.forEach(
        (port, held) ->
            IntStream.of(held)
                .filter(key -> PartitionKeys.partition(key) != 0)
                .forEach(
                    key ->
                        members
                            .computeIfAbsent(
                                PartitionKeys.partition(key), number -> new TreeMap<>())
                            .merge(port, PartitionKeys.isFull(key), Boolean::logicalOr)));
    int outside = keys.size() - Objects.requireNonNull(members.get(DEFAULT)).size();
    if (outside > 0) {
      warn.accept(
          outside
              + " ports are not in the default partition; in the file they are limited members of it");
    }
    if (keys.values().stream().anyMatch(HeldKeys::holdsBoth)) {
      warn.accept(
          "some ports hold both the full and the limited key of a partition; the file has only the full one");
    }
    List<PartitionDefinition> definitions = new ArrayList<>();
    members.forEach(
        (number, isFull) -> {
          Map<Boolean, List<PortRef>> byFirstKey =
              isFull.keySet().stream()
                  .collect(
                      Collectors.partitioningBy(
                          port ->
                              number != DEFAULT
                                  && PartitionKeys.partition(
                                          Objects.requireNonNull(keys.get(port))[0])
                                      == number));
          byFirstKey.forEach(
              (isFirst, ports) -> {
                if (!ports.isEmpty()) {
                  boolean isMainEntry =
                      definitions.stream().noneMatch(other -> other.number() == number);
                  definitions.add(
                      groups(number, isMainEntry, sa)
                          .withMembers(grants(ports, isFull, keys.keySet(), topology), isFirst));
                }
              });
        });
    return new Partitions(definitions);
  }

  private static boolean holdsBoth(int[] table) {
    int[] used =
        IntStream.of(table).map(PartitionKeys::partition).filter(number -> number != 0).toArray();
    return IntStream.of(used).distinct().count() < used.length;
  }

  /** Without an SA to ask, IPoIB is as OpenSM's default. */
  private static PartitionDefinition groups(int number, boolean isMainEntry, Optional<SaState> sa) {
    return sa.filter(known -> isMainEntry)
        .map(known -> known.definition(number, SOURCE))
        .orElseGet(
            () ->
                new PartitionDefinition(
                    "",
                    number,
                    List.of(),
                    false,
                    OptionalInt.empty(),
                    isMainEntry && number == DEFAULT,
                    GroupTerms.DEFAULT,
                    List.of(),
                    SOURCE));
  }

  /** Where all ports of a kind are members, one word stands for the greater part of them. */
  private static List<MembershipGrant> grants(
      List<PortRef> ports, Map<PortRef, Boolean> isFull, Set<PortRef> all, Topology topology) {
    List<MembershipGrant> grants = new ArrayList<>();
    for (NodeKind kind : NodeKind.values()) {
      Predicate<PortRef> isOfKind = port -> topology.node(port).kind() == kind;
      List<PortRef> named = new ArrayList<>(ports.stream().filter(isOfKind).toList());
      if (named.size() > 1 && named.size() == all.stream().filter(isOfKind).count()) {
        boolean areMostFull = 2 * named.stream().filter(isFull::get).count() > named.size();
        grants.add(new MembershipGrant(keyword(kind), areMostFull, SOURCE));
        named.removeIf(port -> Boolean.valueOf(areMostFull).equals(isFull.get(port)));
      }
      named.forEach(
          port ->
              grants.add(
                  new MembershipGrant(
                      new PartitionMember.Name(
                          topology.node(port).name(), OptionalInt.of(port.port())),
                      isFull.getOrDefault(port, false),
                      SOURCE)));
    }
    grants.sort(Comparator.comparingInt(grant -> grant.member().precision()));
    return grants;
  }

  private static PartitionMember keyword(NodeKind kind) {
    return switch (kind) {
      case SWITCH -> PartitionMember.Keyword.ALL_SWITCHES;
      case CA -> PartitionMember.Keyword.ALL_CAS;
      case ROUTER -> PartitionMember.Keyword.ALL_ROUTERS;
    };
  }
}
