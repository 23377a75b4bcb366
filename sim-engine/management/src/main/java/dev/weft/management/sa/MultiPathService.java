package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.MultiPathRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.SaStatus;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Serves MultiPathRecords, with paths that are spread over the ports named. */
record MultiPathService(Supplier<SaPolicy> policy) {
  private static final int MOST_PATHS = 127;

  void serve(SaQuery query, SubnetView view, SaReply reply) {
    Struct template = query.template();
    int sourceCount = MultiPathRecord.SOURCE_COUNT.get(template);
    int gidCount = sourceCount + MultiPathRecord.DESTINATION_COUNT.get(template);
    if (!query.has(MultiPathRecord.SOURCE_COUNT, MultiPathRecord.DESTINATION_COUNT)) {
      reply.refuse(SaStatus.TOO_FEW_COMPONENTS);
      return;
    }
    if (sourceCount == 0
        || gidCount == sourceCount
        || MultiPathRecord.bytes(gidCount) > template.length()) {
      reply.refuse(SaStatus.INVALID_REQUEST);
      return;
    }
    List<SubnetPort> ports =
        IntStream.range(0, gidCount)
            .mapToObj(i -> view.portWithGid(Gid.read(MultiPathRecord.gid(template, i))))
            .flatMap(Optional::stream)
            .toList();
    if (ports.size() < gidCount) {
      reply.refuse(SaStatus.INVALID_GID);
      return;
    }
    List<PathEnd> sources = ends(query, view, ports.subList(0, sourceCount));
    List<PathEnd> destinations = ends(query, view, ports.subList(sourceCount, gidCount));
    PathFinder finder = new PathFinder(asPathQuery(query), view, policy.get());
    OptionalInt fault =
        reply.hasRoomFor(PathEnd.work(sources, destinations, 1))
            ? finder.fault()
            : OptionalInt.of(SaStatus.NO_RESOURCES);
    int most =
        query.has(MultiPathRecord.PATH_COUNT)
            ? MultiPathRecord.PATH_COUNT.get(template)
            : MOST_PATHS;
    fault.ifPresentOrElse(
        reply::refuse, () -> reply.sendAll(spread(finder, sources, destinations, most)));
  }

  private static List<PathEnd> ends(SaQuery query, SubnetView view, List<SubnetPort> ports) {
    return ports.stream()
        .distinct()
        .filter(port -> view.canTalk(query.requester(), port))
        .map(PathEnd::anyLidOf)
        .toList();
  }

  /** Pairs that share no port come first, and each pair gets one path before any gets a second. */
  private static Stream<Struct> spread(
      PathFinder finder, List<PathEnd> sources, List<PathEnd> destinations, int most) {
    List<List<Struct>> byPair =
        IntStream.range(0, sources.size() * destinations.size())
            .mapToObj(
                i -> {
                  int source = i % sources.size();
                  int destination = (source + i / sources.size()) % destinations.size();
                  return finder.between(sources.get(source), destinations.get(destination), most);
                })
            .filter(paths -> !paths.isEmpty())
            .limit(most)
            .toList();
    return IntStream.range(0, most)
        .boxed()
        .flatMap(
            rank ->
                byPair.stream().filter(paths -> rank < paths.size()).map(paths -> paths.get(rank)))
        .limit(most);
  }

  /** Components with the same name mean the same in both records. */
  private static SaQuery asPathQuery(SaQuery query) {
    Struct template = PathRecord.TYPE.newRecord();
    long mask = 0;
    for (Component given : MultiPathRecord.TYPE.components()) {
      for (Component same : PathRecord.TYPE.components()) {
        if (query.has(given) && same.name().equals(given.name())) {
          same.set(template, given.getLong(query.template()));
          mask |= Component.mask(same);
        }
      }
    }
    return new SaQuery(
        PathRecord.TYPE,
        query.method(),
        query.modifier(),
        mask,
        template,
        query.requester(),
        query.isTrusted());
  }
}
