package dev.weft.session.analysis.snapshot;

import static java.util.Objects.requireNonNull;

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
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Works back from the P_Keys that ports hold to partitions that would give them those. */
final class HeldPKeys {
  static final Location SOURCE = Location.of("--hardware");
  private static final int DEFAULT = PartitionKeys.partition(PartitionKeys.DEFAULT);

  private HeldPKeys() {}

  /** Empty if all ports have only the full default P_Key, and no SA answered. */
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
        (port, held) -> {
          for (int key : held) {
            members
                .computeIfAbsent(PartitionKeys.partition(key), number -> new TreeMap<>())
                .merge(port, PartitionKeys.isFull(key), Boolean::logicalOr);
          }
        });
    members.remove(0); // The unused entries.

    int outside = keys.size() - requireNonNull(members.get(DEFAULT)).size();
    if (outside > 0) {
      warn.accept(
          outside
              + " ports are not in the default partition; in the file they are limited members of it");
    }
    if (keys.values().stream().anyMatch(HeldPKeys::holdsBoth)) {
      warn.accept(
          "some ports hold both the full and the limited key of a partition; the file has only the full one");
    }
    List<PartitionDefinition> definitions = new ArrayList<>();
    for (int number : members.keySet()) {
      Map<PortRef, Boolean> isFull = requireNonNull(members.get(number));
      Predicate<PortRef> holdsItFirst =
          port ->
              number != DEFAULT
                  && PartitionKeys.partition(requireNonNull(keys.get(port))[0]) == number;
      boolean isMainEntry = true;
      for (boolean isFirst : List.of(false, true)) {
        List<PortRef> ports =
            isFull.keySet().stream().filter(port -> holdsItFirst.test(port) == isFirst).toList();
        if (!ports.isEmpty()) {
          List<MembershipGrant> grants = grants(ports, isFull, keys.keySet(), topology);
          definitions.add(groups(number, isMainEntry, sa).withMembers(grants, isFirst));
          isMainEntry = false;
        }
      }
    }
    return new Partitions(definitions);
  }

  private static boolean holdsBoth(int[] table) {
    int[] used =
        IntStream.of(table).map(PartitionKeys::partition).filter(number -> number != 0).toArray();
    return IntStream.of(used).distinct().count() < used.length;
  }

  /** Without an SA to ask, IPoIB is as OpenSM's default. */
  private static PartitionDefinition groups(int number, boolean isMainEntry, Optional<SaState> sa) {
    if (isMainEntry && sa.isPresent()) {
      return sa.get().definition(number, SOURCE);
    }
    boolean isIpoib = isMainEntry && number == DEFAULT;
    OptionalInt noLevel = OptionalInt.empty();
    return new PartitionDefinition(
        "", number, List.of(), false, noLevel, isIpoib, GroupTerms.DEFAULT, List.of(), SOURCE);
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
      for (PortRef port : named) {
        PartitionMember name =
            new PartitionMember.Name(topology.node(port).name(), OptionalInt.of(port.port()));
        grants.add(new MembershipGrant(name, isFull.getOrDefault(port, false), SOURCE));
      }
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
