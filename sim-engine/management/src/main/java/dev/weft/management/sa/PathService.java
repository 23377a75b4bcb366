package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.Selector;
import dev.weft.management.multicast.MulticastGroup;
import dev.weft.management.multicast.MulticastGroups;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Serves PathRecords. An end that the query does not name stands for every end port. */
record PathService(MulticastGroups groups, Supplier<SaPolicy> policy) {

  void serve(SaQuery query, SubnetView view, SaReply reply) {
    PathFinder finder = new PathFinder(query, view, policy.get());
    OptionalInt fault = finder.fault();
    if (fault.isPresent()) {
      reply.refuse(fault.getAsInt());
    } else if (query.has(PathRecord.DGID) && query.gid(PathRecord.DGID).isMulticast()) {
      reply.send(pathToGroup(query, view));
    } else if (namesTwoPorts(query, view, PathRecord.SGID, PathRecord.SLID)
        || namesTwoPorts(query, view, PathRecord.DGID, PathRecord.DLID)) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else {
      serveUnicast(query, view, finder, reply);
    }
  }

  /** A trusted caller need not be in the partition. That is how a standby learns all groups. */
  private Optional<Struct> pathToGroup(SaQuery query, SubnetView view) {
    MulticastGroup group = groups.named(query.gid(PathRecord.DGID)).orElse(null);
    if (group == null
        || !(query.isTrusted() || view.isInPartition(query.requester(), group.partitionKey()))
        || !isFromMember(query, view, group)) {
      return Optional.empty();
    }
    Struct path = query.copyOfTemplate();
    PathRecord.FROM_GROUP.forEach((own, source) -> own.set(path, source.get(group.record())));
    PathRecord.SELECTORS.forEach(selector -> selector.set(path, Selector.EXACTLY.code()));
    boolean matches =
        query.matchesIn(path, PathRecord.DLID, PathRecord.P_KEY, PathRecord.SL)
            && query.matchesIn(
                path, PathRecord.TRAFFIC_CLASS, PathRecord.FLOW_LABEL, PathRecord.HOP_LIMIT);
    return matches ? Optional.of(path) : Optional.empty();
  }

  private static boolean isFromMember(SaQuery query, SubnetView view, MulticastGroup group) {
    Predicate<Optional<SubnetPort>> isMember =
        port -> port.flatMap(source -> group.member(source.guid())).isPresent();
    return (!query.has(PathRecord.SGID)
            || isMember.test(view.portWithGid(query.gid(PathRecord.SGID))))
        && (!query.has(PathRecord.SLID)
            || isMember.test(view.portWithLid(query.get(PathRecord.SLID))));
  }

  /** A Get is for any one path, however many there are. */
  private static void serveUnicast(
      SaQuery query, SubnetView view, PathFinder finder, SaReply reply) {
    List<PathEnd> sources = ends(query, view, PathRecord.SGID, PathRecord.SLID);
    List<PathEnd> destinations = ends(query, view, PathRecord.DGID, PathRecord.DLID);
    boolean isGet = query.method() == Mad.GET;
    int perPair =
        isGet
            ? 1
            : query.has(PathRecord.PATH_COUNT)
                ? query.get(PathRecord.PATH_COUNT)
                : Integer.MAX_VALUE;
    if (!reply.hasRoomFor(PathEnd.work(sources, destinations, perPair))) {
      reply.refuse(SaStatus.NO_RESOURCES);
      return;
    }
    for (PathEnd to : destinations) {
      for (PathEnd from : sources) {
        List<Struct> paths = finder.between(from, to, perPair);
        paths.forEach(reply::add);
        if (reply.isFull() || (isGet && !paths.isEmpty())) {
          reply.send();
          return;
        }
      }
    }
    reply.send();
  }

  private static List<PathEnd> ends(SaQuery query, SubnetView view, Component gid, Component lid) {
    Optional<SubnetPort> named =
        query.has(gid) ? view.portWithGid(query.gid(gid)) : Optional.empty();
    if (query.has(gid) && (named.isEmpty() || !query.has(lid))) {
      return named.isPresent() && view.canTalk(query.requester(), named.get())
          ? List.of(PathEnd.anyLidOf(named.get()))
          : List.of();
    }
    if (!query.has(lid)) {
      return view.endPorts(query, lid).map(PathEnd::anyLidOf).toList();
    }
    Optional<SubnetPort> port = view.visiblePortWithLid(query, lid);
    return port.isEmpty() ? List.of() : List.of(new PathEnd(port.get(), query.get(lid), 1));
  }

  private static boolean namesTwoPorts(
      SaQuery query, SubnetView view, Component gid, Component lid) {
    if (!query.has(gid, lid)) {
      return false;
    }
    Optional<SubnetPort> byGid = view.portWithGid(query.gid(gid));
    Optional<SubnetPort> byLid = view.portWithLid(query.get(lid));
    return byGid.isPresent() && byLid.isPresent() && !byGid.equals(byLid);
  }
}
