package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.multicast.MulticastGroup;
import dev.weft.management.multicast.MulticastGroups;
import org.jspecify.annotations.Nullable;

/** One request to create, join or leave a multicast group. */
final class MembershipChange {

  private final MulticastGroups groups;
  private final SaQuery query;
  private final SubnetView view;
  private final SaReply reply;
  private final Gid mgid;
  private final Gid portGid;
  private final int state;
  private final long subnetPrefix;

  MembershipChange(MulticastGroups groups, SaQuery query, SubnetView view, SaReply reply) {
    this.groups = groups;
    this.query = query;
    this.view = view;
    this.reply = reply;
    mgid = query.gid(McMemberRecord.MGID);
    portGid = query.gid(McMemberRecord.PORT_GID);
    state = query.get(McMemberRecord.JOIN_STATE);
    subnetPrefix = view.gid(query.requester()).prefix();
  }

  void run() {
    SubnetPort port = view.portWithGuid(portGid.guid()).orElse(null);
    MulticastGroup group = groups.named(mgid).orElse(null);
    if (portGid.prefix() != subnetPrefix && portGid.prefix() != PortInfo.DEFAULT_GID_PREFIX) {
      reply.refuse(SaStatus.INVALID_GID);
    } else if (port == null || state == 0) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else if (query.method() == Sa.DELETE) {
      leave(group);
    } else if (isProxy() && !view.canTalk(query.requester(), port)) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else if (group == null) {
      create(port);
    } else if (admits(group, port)) {
      join(group, port);
    } else {
      reply.refuse(SaStatus.INVALID_REQUEST);
    }
  }

  private void create(SubnetPort port) {
    Struct record = query.copyOfTemplate();
    if (!JoinState.isFull(state)) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else if (!query.has(
        McMemberRecord.Q_KEY,
        McMemberRecord.P_KEY,
        McMemberRecord.SL,
        McMemberRecord.FLOW_LABEL,
        McMemberRecord.TRAFFIC_CLASS)) {
      reply.refuse(SaStatus.TOO_FEW_COMPONENTS);
    } else if (!isNameAllowed()
        || !view.isInPartition(port, McMemberRecord.P_KEY.get(record))
        || !GroupLimit.all(limit -> limit.choose(query, port, record))) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else {
      if (mgid.equals(Gid.ZERO)) {
        int scope =
            query.has(McMemberRecord.SCOPE) ? McMemberRecord.SCOPE.get(record) : Mgids.LINK_LOCAL;
        groups.unusedName(scope, subnetPrefix).write(McMemberRecord.MGID.in(record));
      }
      groups
          .create(record)
          .ifPresentOrElse(group -> join(group, port), () -> reply.refuse(SaStatus.NO_RESOURCES));
    }
  }

  /** An IPoIB group needs the broadcast group of its link, and must agree with that. */
  private boolean isNameAllowed() {
    Gid broadcast = Mgids.broadcastOf(mgid).orElse(mgid);
    boolean fitsLink =
        broadcast.equals(mgid)
            || groups.named(broadcast).filter(link -> GroupService.agrees(query, link)).isPresent();
    return mgid.equals(Gid.ZERO) || (Mgids.canBeChosen(mgid) && fitsLink);
  }

  private boolean admits(MulticastGroup group, SubnetPort port) {
    return GroupService.meetsTerms(query, group)
        && GroupLimit.all(limit -> limit.isWithin(port, group.record()))
        && view.isInPartition(port, group.partitionKey())
        && group.member(port.guid()).map(member -> mayChange(group, member)).orElse(true);
  }

  /** What a port did for itself only it can change; what a proxy did, anyone in the partition. */
  private boolean mayChange(MulticastGroup group, MulticastGroup.Member member) {
    return member.isProxy()
        ? view.isInPartition(query.requester(), group.partitionKey())
        : !isProxy();
  }

  private void join(MulticastGroup group, SubnetPort port) {
    MulticastGroup.Member before =
        group.member(port.guid()).orElse(new MulticastGroup.Member(view.gid(port), 0, isProxy()));
    change(group, before, before.state() | state);
  }

  private void leave(@Nullable MulticastGroup group) {
    MulticastGroup.Member member = group == null ? null : group.member(portGid.guid()).orElse(null);
    if (group != null
        && member != null
        && (state & ~member.state()) == 0
        && mayChange(group, member)) {
      change(group, member, member.state() & ~state);
    } else {
      reply.refuse(SaStatus.INVALID_REQUEST);
    }
  }

  /** The answer has the state that is left, which is none if the group has ended. */
  private void change(MulticastGroup group, MulticastGroup.Member member, int newState) {
    groups.update(group, new MulticastGroup.Member(member.gid(), newState, member.isProxy()));
    int left = group.member(portGid.guid()).map(MulticastGroup.Member::state).orElse(0);
    reply.add(group.recordOf(new MulticastGroup.Member(portGid, left, member.isProxy()))).send();
  }

  private boolean isProxy() {
    return portGid.guid() != query.requester().guid();
  }
}
