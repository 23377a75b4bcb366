package dev.weft.management.sa;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.multicast.MulticastGroup;
import dev.weft.management.multicast.MulticastGroups;
import java.util.stream.Stream;

/** MCMemberRecord: answers queries, and hands joins and leaves to {@link MembershipChange}. */
record GroupService(MulticastGroups groups) {

  private static final Component[] OF_MEMBERSHIP = {
    McMemberRecord.MLID, McMemberRecord.SCOPE, McMemberRecord.JOIN_STATE, McMemberRecord.PROXY_JOIN
  };

  void serve(SaQuery query, SubnetView view, SaReply reply) {
    boolean isChange = query.method() == Mad.SET || query.method() == Sa.DELETE;
    if (isChange
        && !query.has(McMemberRecord.MGID, McMemberRecord.PORT_GID, McMemberRecord.JOIN_STATE)) {
      reply.refuse(SaStatus.TOO_FEW_COMPONENTS);
    } else if (!GroupLimit.all(limit -> limit.isValidIn(query))) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else if (isChange) {
      new MembershipChange(groups, query, view, reply).run();
    } else {
      reply.sendAll(
          candidates(query)
              .filter(group -> view.isInPartition(query.requester(), group.partitionKey()))
              .filter(group -> meetsTerms(query, group))
              .flatMap(group -> records(query, group))
              .filter(record -> query.matchesIn(record, OF_MEMBERSHIP))
              .map(record -> query.isTrusted() ? record : withoutMember(record)));
    }
  }

  /** Whether a group agrees with a request, and has an MTU and a rate that the request admits. */
  static boolean meetsTerms(SaQuery query, MulticastGroup group) {
    return agrees(query, group) && GroupLimit.all(limit -> limit.satisfies(query, group.record()));
  }

  /** Whether a request has a group's keys and routing values, where it names them. */
  static boolean agrees(SaQuery query, MulticastGroup group) {
    int askedKey = query.get(McMemberRecord.P_KEY);
    return query.matchesIn(
            group.record(),
            McMemberRecord.Q_KEY,
            McMemberRecord.TRAFFIC_CLASS,
            McMemberRecord.SL,
            McMemberRecord.FLOW_LABEL,
            McMemberRecord.HOP_LIMIT)
        && (!query.has(McMemberRecord.P_KEY)
            || PartitionKeys.canTalk(askedKey, group.partitionKey()));
  }

  private Stream<MulticastGroup> candidates(SaQuery query) {
    return query.has(McMemberRecord.MGID)
        ? groups.named(query.gid(McMemberRecord.MGID)).stream()
        : groups.all().stream();
  }

  /** A trusted caller gets a record for each member, and any other one for each group. */
  private static Stream<Struct> records(SaQuery query, MulticastGroup group) {
    if (query.has(McMemberRecord.PORT_GID)) {
      return group.member(query.gid(McMemberRecord.PORT_GID).guid()).map(group::recordOf).stream();
    }
    return query.isTrusted()
        ? group.members().stream().map(group::recordOf)
        : Stream.of(group.record().copy());
  }

  private static Struct withoutMember(Struct record) {
    McMemberRecord.PORT_GID.in(record).fill(0);
    McMemberRecord.JOIN_STATE.set(record, 0);
    McMemberRecord.PROXY_JOIN.set(record, 0);
    return record;
  }
}
