package dev.weft.management.multicast;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Selector;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A multicast group and its members. {@link MulticastGroups} alone changes it. */
public final class MulticastGroup {
  /**
   * One port's membership.
   *
   * @param isProxy whether another port made it join
   */
  public record Member(Gid gid, int state, boolean isProxy) {}

  private final Struct record;
  private final List<MulticastGroup> onSameLid;
  private final Map<Long, Member> members = new LinkedHashMap<>();
  private int fullMembers;

  /** Takes ownership of the record. */
  MulticastGroup(Struct record, int mlid, List<MulticastGroup> onSameLid) {
    this.onSameLid = onSameLid;
    this.record = record;
    McMemberRecord.MLID.set(record, mlid);
    McMemberRecord.PORT_GID.in(record).fill(0);
    McMemberRecord.PROXY_JOIN.set(record, 0);
    Stream.of(
            McMemberRecord.MTU_SELECTOR,
            McMemberRecord.RATE_SELECTOR,
            McMemberRecord.LIFETIME_SELECTOR)
        .forEach(selector -> selector.set(record, Selector.EXACTLY.code()));
  }

  /** What all members share, with the JoinState that it was created by; not a copy. */
  public Struct record() {
    return record;
  }

  public Struct recordOf(Member member) {
    Struct copy = record.copy();
    member.gid().write(McMemberRecord.PORT_GID.in(copy));
    McMemberRecord.JOIN_STATE.set(copy, member.state());
    McMemberRecord.PROXY_JOIN.set(copy, member.isProxy() ? 1 : 0);
    return copy;
  }

  public Gid mgid() {
    return Gid.read(McMemberRecord.MGID.in(record));
  }

  int mlid() {
    return McMemberRecord.MLID.get(record);
  }

  /** The groups that now have its LID, itself among them until it ends; not a copy. */
  List<MulticastGroup> onSameLid() {
    return onSameLid;
  }

  public int partitionKey() {
    return McMemberRecord.P_KEY.get(record);
  }

  public Optional<Member> member(long portGuid) {
    return Optional.ofNullable(members.get(portGuid));
  }

  public Collection<Member> members() {
    return Collections.unmodifiableCollection(members.values());
  }

  boolean hasFullMembers() {
    return fullMembers > 0;
  }

  /** Adds or replaces a member or, if it has no state left, removes it. */
  void put(Member member) {
    long guid = member.gid().guid();
    Member before = member.state() == 0 ? members.remove(guid) : members.put(guid, member);
    fullMembers += JoinState.isFull(member.state()) ? 1 : 0;
    fullMembers -= before != null && JoinState.isFull(before.state()) ? 1 : 0;
  }

  void clear() {
    members.clear();
    fullMembers = 0;
  }
}
