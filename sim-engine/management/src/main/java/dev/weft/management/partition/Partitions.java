package dev.weft.management.partition;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.sa.PreconfiguredGroup;
import dev.weft.topology.input.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The partitions that a manager is to set up. With none, it leaves all P_Key tables alone. */
public record Partitions(List<PartitionDefinition> definitions) {
  public static final Partitions NONE = new Partitions(List.of());

  /** The number of the partition that every port is in, so that it can reach the SA. */
  public static final int DEFAULT = PartitionKeys.partition(PartitionKeys.DEFAULT);

  public Partitions {
    definitions = List.copyOf(definitions);
  }

  public boolean isEmpty() {
    return definitions.isEmpty();
  }

  /** The service level of paths, by the number of each partition that has one. The last counts. */
  public Map<Integer, Integer> serviceLevels() {
    Map<Integer, Integer> levels = new LinkedHashMap<>();
    definitions.forEach(
        definition ->
            definition.serviceLevel().ifPresent(level -> levels.put(definition.number(), level)));
    return levels;
  }

  /** The groups that exist without members. Of two with one MGID, the first counts. */
  public List<PreconfiguredGroup> multicastGroups() {
    Map<Gid, PreconfiguredGroup> byMgid = new LinkedHashMap<>();
    definitions.stream()
        .flatMap(PartitionDefinition::multicastGroups)
        .forEach(group -> byMgid.putIfAbsent(group.mgid(), group));
    return List.copyOf(byMgid.values());
  }

  /** The terms that the definitions give a group themselves, and do not leave to a default. */
  public Set<Component> statedTerms(Gid mgid) {
    for (PartitionDefinition definition : definitions) {
      for (PartitionDefinition.Group group : definition.allGroups().toList()) {
        if (group.terms().groupIn(definition.number(), group.mgid()).mgid().equals(mgid)) {
          return group.terms().stated();
        }
      }
    }
    return Set.of();
  }

  /** Whether the definitions say that a partition has no broadcast group. */
  public boolean denyIpoib(int partition) {
    return of(partition).anyMatch(PartitionDefinition::deniesIpoib)
        && of(partition).noneMatch(PartitionDefinition::isIpoib);
  }

  /** Whether they say that, or else give the group's MTU, rate, SL and Q_Key. */
  public boolean settleIpoib(int partition) {
    return denyIpoib(partition)
        || of(partition)
            .anyMatch(
                definition ->
                    definition.isIpoib()
                        && definition.terms().stated().containsAll(GroupTerms.ESSENTIAL));
  }

  private Stream<PartitionDefinition> of(int partition) {
    return definitions.stream().filter(definition -> definition.number() == partition);
  }

  /** Whether a member is given by a name, which only its node's description can match. */
  public boolean haveNames() {
    return definitions.stream()
        .flatMap(definition -> definition.grants().stream())
        .anyMatch(grant -> grant.member() instanceof PartitionMember.Name);
  }

  /** The same with GUIDs in place of names, for a fabric whose every port is known beforehand. */
  public Partitions resolved(PortNames names) {
    List<PartitionDefinition> resolved = new ArrayList<>();
    for (PartitionDefinition definition : definitions) {
      List<MembershipGrant> grants =
          definition.grants().stream().flatMap(grant -> resolve(grant, names)).toList();
      resolved.add(definition.withMembers(grants, definition.takesIndex0()));
    }
    return new Partitions(resolved);
  }

  /** An unknown GUID is only a warning, since a site's file also lists absent hosts. */
  public void warnOfUnknownGuids(PortNames names, Consumer<String> warn) {
    List<MembershipGrant> unknown =
        definitions.stream()
            .flatMap(definition -> definition.grants().stream())
            .filter(
                grant ->
                    grant.member() instanceof PartitionMember.PortGuid port
                        && !names.hasPort(port.guid()))
            .toList();
    if (!unknown.isEmpty()) {
      MembershipGrant first = unknown.get(0);
      String others =
          unknown.size() > 1 ? ", nor " + (unknown.size() - 1) + " more of those listed" : "";
      String cause = "no port has GUID " + first.member() + others;
      warn.accept(first.location().say(cause + "; a member is a port's GUID, not its node's"));
    }
  }

  private static Stream<MembershipGrant> resolve(MembershipGrant grant, PortNames names) {
    if (!(grant.member() instanceof PartitionMember.Name name)) {
      return Stream.of(grant);
    }
    List<Long> guids = names.guidsOf(name);
    if (guids.isEmpty()) {
      throw new InputException(grant.location(), names.whyNotFound(name));
    }
    return guids.stream()
        .map(PartitionMember.PortGuid::new)
        .map(port -> new MembershipGrant(port, grant.isFull(), grant.location()));
  }

  /** Their numbers by their names. Of two with one name, the first counts. */
  public Map<String, Integer> numbersByName() {
    Map<String, Integer> numbers = new LinkedHashMap<>(Map.of("Default", DEFAULT));
    definitions.stream()
        .filter(definition -> !definition.name().isEmpty())
        .forEach(definition -> numbers.putIfAbsent(definition.name(), definition.number()));
    return numbers;
  }
}
