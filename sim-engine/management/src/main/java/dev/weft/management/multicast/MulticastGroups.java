package dev.weft.management.multicast;

import dev.weft.management.discovery.Subnet;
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
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** The subnet's multicast groups: their names, their LIDs, and when they begin and end. */
public final class MulticastGroups {
  private final BiConsumer<Notice.Trap, MulticastGroup> announce;
  private final Consumer<MulticastGroup> onNewMembership;
  private final Map<Gid, MulticastGroup> byMgid = new LinkedHashMap<>();

  private final MulticastLids lids = new MulticastLids();

  private Set<Gid> preconfigured = Set.of();

  private int serial;

  public MulticastGroups(
      BiConsumer<Notice.Trap, MulticastGroup> announce, Consumer<MulticastGroup> onNewMembership) {
    this.announce = announce;
    this.onNewMembership = onNewMembership;
  }

  public Collection<MulticastGroup> all() {
    return Collections.unmodifiableCollection(byMgid.values());
  }

  public Optional<MulticastGroup> named(Gid mgid) {
    return Optional.ofNullable(byMgid.get(mgid));
  }

  public Gid unusedName(int scope, long subnetPrefix) {
    Gid mgid;
    do {
      mgid = Mgids.assigned(scope, subnetPrefix, serial++);
    } while (byMgid.containsKey(mgid));
    return mgid;
  }

  public void shareLids(int groupsPerLid) {
    lids.setGroupsPerLid(groupsPerLid);
  }

  /** Empty if no MLID is left. A preconfigured group never shares its MLID. */
  public Optional<MulticastGroup> create(Struct record) {
    Gid mgid = Gid.read(McMemberRecord.MGID.in(record));
    Optional<MulticastGroup> group = lids.place(record, !preconfigured.contains(mgid));
    group.ifPresent(created -> byMgid.put(mgid, created));
    return group;
  }

  /** Records a join or a leave. With the last full member, all others go too. */
  public void update(MulticastGroup group, MulticastGroup.Member member) {
    boolean hadFullMembers = group.hasFullMembers();
    group.put(member);
    if (group.hasFullMembers() != hadFullMembers) {
      announce.accept(
          hadFullMembers ? Notice.Trap.GROUP_DELETED : Notice.Trap.GROUP_CREATED, group);
      if (hadFullMembers) {
        end(group);
      }
    }
    onNewMembership.accept(group);
  }

  /** Replaces all groups by these, without members. Those that name an MLID get it first. */
  public void establish(Collection<Struct> records, Set<Gid> neverEnding) {
    preconfigured = Set.of();
    clear();
    preconfigured = neverEnding;
    records.stream()
        .sorted(Comparator.comparing(record -> McMemberRecord.MLID.get(record) == 0))
        .forEach(record -> create(record.copy()));
  }

  /** Drops the members for whose port GUID and P_Key {@code isInPartition} no longer holds. */
  public void follow(Subnet subnet, BiPredicate<Long, Integer> isInPartition) {
    lids.setCapacity(
        subnet.switches().stream()
            .mapToInt(MulticastTable::capacity)
            .filter(size -> size > 0)
            .reduce(MulticastLids.COUNT, Math::min));

    for (MulticastGroup group : List.copyOf(all())) {
      for (MulticastGroup.Member member : List.copyOf(group.members())) {
        if (!isInPartition.test(member.gid().guid(), group.partitionKey())) {
          update(group, new MulticastGroup.Member(member.gid(), 0, member.isProxy()));
        }
      }
    }
  }

  /** Ends every group without a notice. The preconfigured ones only lose their members. */
  public void clear() {
    List.copyOf(all()).forEach(this::end);
  }

  private void end(MulticastGroup group) {
    group.clear();
    if (!preconfigured.contains(group.mgid())) {
      byMgid.remove(group.mgid());
      lids.release(group);
    }
  }
}
