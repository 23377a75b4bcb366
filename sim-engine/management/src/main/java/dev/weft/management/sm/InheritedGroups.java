package dev.weft.management.sm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.partition.GroupTerms;
import dev.weft.management.partition.Partitions;
import dev.weft.management.qos.Qos;
import dev.weft.management.sa.PreconfiguredGroup;
import dev.weft.management.sa.SaPolicy;
import dev.weft.management.takeover.SaState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Merges the groups and path levels of the last SA with those of the file.
 *
 * @param held the partitions whose keys the ports held
 */
record InheritedGroups(SubnetPolicy file, Optional<SaState> last, Set<Integer> held) {
  /** {@code qos} is the file's, or what the ports hold. */
  SaPolicy policy(Optional<Qos> qos, int lifetime) {
    Map<Gid, Struct> groups = new LinkedHashMap<>();
    Set<Gid> neverEnding = new HashSet<>();
    for (PreconfiguredGroup group : defined()) {
      groups.put(group.mgid(), group.record());
      neverEnding.add(group.mgid());
    }
    Set<Integer> partitions = partitions();
    for (Struct learned : last.map(state -> state.groups().values()).orElse(List.of())) {
      Gid mgid = Gid.read(McMemberRecord.MGID.in(learned));
      int partition = SaState.partitionOf(learned);
      if (partitions.contains(partition)
          && !(Mgids.isIpoib(mgid) && file.partitions().denyIpoib(partition))) {
        groups.merge(mgid, learned.copy(), (own, kept) -> withStatedTerms(kept, own, mgid));
        if (SaState.mayBeConfigured(mgid)) {
          neverEnding.add(mgid);
        }
      }
    }
    groups.keySet().removeIf(mgid -> conflictsWithItsLink(mgid, groups, neverEnding));
    neverEnding.forEach(
        mgid -> McMemberRecord.LIFETIME.set(requireNonNull(groups.get(mgid)), lifetime));

    return new SaPolicy(groups, neverEnding, qos.filter(known -> hasQos()), pathLevels(), lifetime);
  }

  private boolean hasQos() {
    return file.qos().isPresent() || last.filter(SaState::hasQos).isPresent();
  }

  /** Without partitions in the file, each one that no SA has described gets an IPoIB group. */
  private List<PreconfiguredGroup> defined() {
    return file.partitions().isEmpty()
        ? partitions().stream()
            .filter(number -> last.filter(state -> state.partitions().contains(number)).isEmpty())
            .map(GroupTerms.DEFAULT::broadcastGroupIn)
            .toList()
        : file.partitions().multicastGroups();
  }

  private Set<Integer> partitions() {
    Set<Integer> all = new LinkedHashSet<>(List.of(Partitions.DEFAULT));
    if (file.partitions().isEmpty()) {
      all.addAll(held);
    }
    file.partitions().definitions().forEach(definition -> all.add(definition.number()));
    return all;
  }

  private Struct withStatedTerms(Struct kept, Struct own, Gid mgid) {
    file.partitions().statedTerms(mgid).stream()
        .filter(term -> !term.equals(McMemberRecord.MGID))
        .forEach(term -> term.set(kept, term.getLong(own)));
    return kept;
  }

  /** Once the file has changed a broadcast group, its link's other groups must be made afresh. */
  private static boolean conflictsWithItsLink(
      Gid mgid, Map<Gid, Struct> groups, Set<Gid> neverEnding) {
    Struct group = requireNonNull(groups.get(mgid));
    return !neverEnding.contains(mgid)
        && Mgids.broadcastOf(mgid)
            .map(groups::get)
            .filter(link -> !GroupTerms.of(link).equals(GroupTerms.of(group)))
            .isPresent();
  }

  /** As under OpenSM, a file's own levels count only where there is QoS. */
  private Map<Integer, Integer> pathLevels() {
    Map<Integer, Integer> levels = new HashMap<>();
    for (int number : last.map(SaState::partitions).orElse(Set.of())) {
      last.orElseThrow().pathLevel(number).ifPresent(level -> levels.put(number, level));
    }
    if (hasQos()) {
      levels.putAll(file.partitions().serviceLevels());
    }
    return levels;
  }
}
