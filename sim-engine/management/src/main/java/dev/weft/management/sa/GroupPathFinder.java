package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.Selector;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The PathRecord that leads to a multicast group. */
record GroupPathFinder(Groups groups) {
  /**
   * The path to the query's DGID, if that group exists and meets the query. A standby learns the
   * groups of other partitions so, which is why a trusted caller need not be a member.
   */
  Optional<Struct> find(Query query, SubnetView view) {
    return groups
        .named(query.gid(PathRecord.DGID))
        .filter(
            group ->
                query.isTrusted() || view.isInPartition(query.requester(), group.partitionKey()))
        .filter(group -> isFromMember(query, view, group))
        .map(group -> path(query, group))
        .filter(
            path ->
                query.matchesIn(
                    path,
                    PathRecord.DLID,
                    PathRecord.P_KEY,
                    PathRecord.SL,
                    PathRecord.TRAFFIC_CLASS,
                    PathRecord.FLOW_LABEL,
                    PathRecord.HOP_LIMIT));
  }

  private static boolean isFromMember(Query query, SubnetView view, Group group) {

    Predicate<Optional<SubnetPort>> isMember =
        port -> port.flatMap(source -> group.member(source.guid())).isPresent();
    return (!query.has(PathRecord.SGID)
            || isMember.test(view.portWithGid(query.gid(PathRecord.SGID))))
        && (!query.has(PathRecord.SLID)
            || isMember.test(view.portWithLid(query.get(PathRecord.SLID))));
  }

  private static Struct path(Query query, Group group) {
    Struct path = query.copyOfTemplate(PathRecord.TYPE);
    PathRecord.FROM_GROUP.forEach(
        (component, source) -> component.set(path, source.get(group.record())));
    Stream.of(PathRecord.MTU_SELECTOR, PathRecord.RATE_SELECTOR, PathRecord.LIFETIME_SELECTOR)
        .forEach(selector -> selector.set(path, Selector.EXACTLY.code()));
    return path;
  }
}
