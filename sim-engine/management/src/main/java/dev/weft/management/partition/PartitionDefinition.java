package dev.weft.management.partition;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.sa.PreconfiguredGroup;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * One statement about a partition. Those with the same number add up, in their order.
 *
 * @param name for messages; it may be empty
 * @param number the P_Key without its membership bit
 * @param takesIndex0 whether these members hold the key first in their tables
 * @param serviceLevel that of its paths, if this statement sets it
 * @param isIpoib whether the partition has a broadcast group
 * @param terms those of the broadcast group
 * @param groups further multicast groups that exist without members
 */
public record PartitionDefinition(
    String name,
    int number,
    List<MembershipGrant> grants,
    boolean takesIndex0,
    OptionalInt serviceLevel,
    boolean isIpoib,
    GroupTerms terms,
    List<Group> groups,
    Location location) {
  /** An IP group's MGID may lack the partition's key. */
  public record Group(Gid mgid, GroupTerms terms) {}

  public PartitionDefinition {
    grants = List.copyOf(grants);
    groups = List.copyOf(groups);
  }

  public PartitionDefinition withMembers(List<MembershipGrant> members, boolean atIndex0) {
    return new PartitionDefinition(
        name, number, members, atIndex0, serviceLevel, isIpoib, terms, groups, location);
  }

  Stream<PreconfiguredGroup> multicastGroups() {
    return allGroups().map(group -> group.terms.groupIn(number, group.mgid));
  }

  /** Whether it says that there is no broadcast group, and does not just leave that out. */
  boolean deniesIpoib() {
    return !isIpoib && terms.stated().contains(McMemberRecord.MGID);
  }

  Stream<Group> allGroups() {
    Stream<Group> broadcast =
        isIpoib
            ? Stream.of(new Group(Mgids.broadcast(Mgids.LINK_LOCAL, 0), terms))
            : Stream.empty();
    return Stream.concat(broadcast, groups.stream());
  }

  @Override
  public String toString() {
    return "partition " + (name.isEmpty() ? "0x%04x".formatted(number) : Quotes.of(name));
  }
}
