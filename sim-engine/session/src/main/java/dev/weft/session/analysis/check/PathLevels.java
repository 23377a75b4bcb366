package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaQueryBatch;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Asks the SA for the service levels of paths between hosts. */
final class PathLevels {
  /** The route from a host to one LID of another. */
  record Pair(SubnetPort from, SubnetPort to, int lid) {}

  private final FabricAccess access;
  private final PortSetting local;

  /** By the source and the destination's LID, a bit for each SL. */
  private final Map<SubnetPort, Int2IntMap> levels = new HashMap<>();

  PathLevels(FabricAccess access, PortSetting local) {
    this.access = access;
    this.local = local;
  }

  /** A bit for each SL of the pair's paths, or 0 if the SA has shown none. */
  int of(Pair pair) {
    return levels.getOrDefault(pair.from, Int2IntMaps.EMPTY_MAP).get(pair.lid);
  }

  /**
   * One table for each source. Without RMPP it is cut short, and {@link #askFor} fills the gaps.
   */
  void askForTables(List<SubnetPort> sources) {
    levels.clear();
    ask(
        sources,
        (batch, from) ->
            batch.ask(
                mad -> PathRecord.SLID.set(request(mad, Sa.GET_TABLE, PathRecord.SLID), from.lid()),
                () -> "the query for the paths from LID " + from.lid(),
                answer -> Sa.records(answer).forEach(path -> store(from, path))));
  }

  /** Asks for those that are not known yet, and returns what went wrong first, if anything did. */
  Optional<String> askFor(List<Pair> pairs) {
    List<Pair> unknown = pairs.stream().filter(pair -> of(pair) == 0).toList();
    List<String> problems =
        ask(
            unknown,
            (batch, pair) ->
                batch.ask(
                    mad -> {
                      Struct path = request(mad, Mad.GET, PathRecord.SLID, PathRecord.DLID);
                      PathRecord.SLID.set(path, pair.from.lid());
                      PathRecord.DLID.set(path, pair.lid);
                    },
                    () -> "a path query to the SA",
                    answer -> store(pair.from, Sa.data(answer))));
    return problems.stream()
        .findFirst()
        .or(
            () ->
                unknown.stream()
                    .filter(pair -> of(pair) == 0)
                    .findFirst()
                    .map(
                        pair ->
                            "the SA shows this port no path from LID "
                                + pair.from.lid()
                                + " to LID "
                                + pair.lid));
  }

  /** In rounds, so that an SA that has fallen silent is not asked thousands of times. */
  private <T> List<String> ask(List<T> items, BiConsumer<SaQueryBatch, T> question) {
    int round = 64;
    List<String> problems = List.of();
    for (int start = 0; start < items.size() && problems.isEmpty(); start += round) {
      List<T> some = items.subList(start, Math.min(items.size(), start + round));
      problems =
          access.askSa(
              (batch, done) -> {
                some.forEach(item -> question.accept(batch, item));
                batch.whenDone(done);
              });
    }
    return problems;
  }

  private Struct request(Mad mad, int method, Component... given) {
    return Sa.data(
        Sa.request(mad, method, PathRecord.TYPE, local.smLid(), given).service(local.saAddress()));
  }

  private void store(SubnetPort from, Struct path) {
    levels
        .computeIfAbsent(from, unseen -> new Int2IntOpenHashMap())
        .mergeInt(
            PathRecord.DLID.get(path), 1 << PathRecord.SL.get(path), (one, other) -> one | other);
  }
}
