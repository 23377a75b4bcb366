package dev.weft.management.sa;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.mad.smp.Notice;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The subnet's multicast groups: their names, their LIDs, and when they begin and end. */
final class Groups {
  private final Subscriptions subscriptions;
  private final Consumer<Group> onNewMembership;
  private final Map<Gid, Group> byMgid = new LinkedHashMap<>();

  private final MulticastLids lids = new MulticastLids();

  private Set<Gid> preconfigured = Set.of();

  private int serial;

  Groups(Subscriptions subscriptions, Consumer<Group> onNewMembership) {
    this.subscriptions = subscriptions;
    this.onNewMembership = onNewMembership;
  }

  Collection<Group> all() {
    return Collections.unmodifiableCollection(byMgid.values());
  }

  Optional<Group> named(Gid mgid) {
    return Optional.ofNullable(byMgid.get(mgid));
  }

  Gid unusedName(int scope, long subnetPrefix) {
    Gid mgid;
    do {
      mgid = Mgids.assigned(scope, subnetPrefix, serial++);
    } while (byMgid.containsKey(mgid));
    return mgid;
  }

  void shareLids(int groupsPerLid) {
    lids.setGroupsPerLid(groupsPerLid);
  }

  /**
   * Empty if no LID is left. A preconfigured group, which most ports join, has its LID to itself.
   */
  Optional<Group> create(Struct record) {
    Gid mgid = Gid.read(McMemberRecord.MGID.in(record));
    Optional<Group> group = lids.place(record, !preconfigured.contains(mgid));
    group.ifPresent(created -> byMgid.put(mgid, created));
    return group;
  }

  /** Records a join or a leave. With the last full member, all others go too. */
  void update(Group group, Group.Member member) {
    boolean hadFullMembers = group.hasFullMembers();
    group.put(member);
    if (group.hasFullMembers() != hadFullMembers) {
      subscriptions.announce(
          hadFullMembers ? Notice.Trap.GROUP_DELETED : Notice.Trap.GROUP_CREATED, group);
      if (hadFullMembers) {
        end(group);
      }
    }
    onNewMembership.accept(group);
  }

  /** Replaces all groups by these, without members. Those that name an MLID get it first. */
  void establish(Collection<Struct> records, Set<Gid> neverEnding) {
    preconfigured = Set.of();
    clear();
    preconfigured = neverEnding;
    records.stream()
        .sorted(Comparator.comparing(record -> McMemberRecord.MLID.get(record) == 0))
        .forEach(record -> create(record.copy()));
  }

  /** Drops the members that have left the subnet or the group's partition. */
  void follow(SubnetView view) {
    lids.setCapacity(
        view.subnet().switches().stream()
            .mapToInt(MulticastTable::capacity)
            .filter(size -> size > 0)
            .reduce(MulticastLids.COUNT, Math::min));

    for (Group group : List.copyOf(all())) {
      for (Group.Member member : List.copyOf(group.members())) {
        if (view.portWithGuid(member.gid().guid())
            .filter(port -> view.isInPartition(port, group.partitionKey()))
            .isEmpty()) {
          update(group, new Group.Member(member.gid(), 0, member.isProxy()));
        }
      }
    }
  }

  /** Ends every group without a notice. The preconfigured ones only lose their members. */
  void clear() {
    List.copyOf(all()).forEach(this::end);
  }

  private void end(Group group) {
    group.clear();
    if (!preconfigured.contains(group.mgid())) {
      byMgid.remove(group.mgid());
      lids.release(group);
    }
  }
}
