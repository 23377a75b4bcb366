package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.Destination;
import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for a credit loop among the VLs that hosts' paths really take, once one VL is known to have
 * a loop. The few routes that close that loop are tried first, so only a fabric whose VLs break it
 * has all its paths read.
 */
final class LaneSearch {
  /**
   * @param cycle empty if there is no loop, or if there is no telling
   * @param unread why there is no telling
   */
  record Verdict(List<ChannelDependencies.Exit> cycle, Optional<String> unread) {}

  /** A switch's ports in and out, which choose its SL-to-VL map. */
  private record Hop(int sw, int in, int out) {}

  /** VL15 is for SMPs, and data that is mapped to it is dropped. */
  private static final int DATA_LANES = 15;

  private static final int MOST_SOURCES_AT_ONCE = 128;

  private final Inspection inspection;
  private final FabricAccess access;
  private final ActiveRoutes routes;
  private final List<Destination> hosts;
  private final ChannelDependencies waits;
  private final Map<Hop, int[]> maps = new HashMap<>();
  private final PathLevels levels;

  LaneSearch(Inspection inspection, FabricAccess access) {
    this.inspection = inspection;
    this.access = access;
    routes = inspection.routes();
    hosts = routes.graph().destinations().stream().filter(Destination::isHost).toList();
    waits =
        new ChannelDependencies(
            routes.graph(),
            inspection.subnet().linkedPorts().stream().mapToInt(LaneSearch::lanes).max().orElse(1));
    levels = new PathLevels(access, inspection.localSetting());
  }

  /** How many data VLs a port runs. */
  static int lanes(SubnetPort port) {
    return Math.min(DATA_LANES, 1 << Math.max(0, port.info().get(PortInfo.OPERATIONAL_VLS) - 1));
  }

  Verdict run(List<ChannelDependencies.Exit> suspect) {
    Optional<String> unread = follow(witnesses(suspect), false);
    List<ChannelDependencies.Exit> cycle = waits.cycle();
    for (int done = 0; done < hosts.size() && cycle.isEmpty() && unread.isEmpty(); ) {
      int end = Math.min(hosts.size(), done + Math.min(done + 4, MOST_SOURCES_AT_ONCE));
      unread = follow(hosts.subList(done, end).stream().flatMap(this::pairsFrom).toList(), true);
      cycle = waits.cycle();
      done = end;
    }
    return new Verdict(cycle, unread);
  }

  /** For each turn of a cycle, a route that takes it. */
  private List<PathLevels.Pair> witnesses(List<ChannelDependencies.Exit> cycle) {
    Map<ChannelDependencies.Exit, Integer> onward = new HashMap<>();
    for (int i = 0; i < cycle.size(); i++) {
      onward.put(cycle.get(i), cycle.get((i + 1) % cycle.size()).port());
    }
    List<PathLevels.Pair> found = new ArrayList<>();
    Set<Integer> homes = new HashSet<>();
    for (Destination from : hosts) {
      if (!onward.isEmpty() && homes.add(from.home())) {
        pairsFrom(from).filter(pair -> takesTurn(hops(pair), onward)).forEach(found::add);
      }
    }
    return found;
  }

  /** Removes the turns that a route takes. */
  private static boolean takesTurn(List<Hop> hops, Map<ChannelDependencies.Exit, Integer> onward) {
    int before = onward.size();
    for (int i = 1; i < hops.size(); i++) {
      onward.remove(
          new ChannelDependencies.Exit(hops.get(i - 1).sw, hops.get(i - 1).out, 0),
          hops.get(i).out);
    }
    return onward.size() < before;
  }

  /**
   * The routes that make one link between switches wait for another, and that a partition allows.
   */
  private Stream<PathLevels.Pair> pairsFrom(Destination source) {
    SubnetPort from = routes.port(source);
    return hosts.stream()
        .filter(to -> to.home() != source.home() && canTalk(from, routes.port(to)))
        .flatMap(
            to ->
                IntStream.range(to.lid(), to.lid() + to.lidCount())
                    .mapToObj(lid -> new PathLevels.Pair(from, routes.port(to), lid)))
        .filter(pair -> hops(pair).size() > 1);
  }

  private boolean canTalk(SubnetPort one, SubnetPort other) {
    int[] sent = inspection.keys.get(one);
    int[] held = inspection.keys.get(other);
    return sent == null
        || held == null
        || IntStream.of(sent).anyMatch(key -> PKeyTables.takes(held, key));
  }

  /** Those that lead to another switch. There are none if the route does not arrive. */
  private List<Hop> hops(PathLevels.Pair pair) {
    ForwardingPath<SubnetPort> path =
        ForwardingPath.follow(
            pair.from(), false, PortFacts.ACTIVE_LINKS, at -> routes.steadyPort(at, pair.lid()));
    List<SubnetPort> exits = path.arrivesAt(pair.to()) ? path.exits() : List.of();
    return IntStream.range(1, exits.size() - 1)
        .mapToObj(
            i ->
                new Hop(
                    routes.number(exits.get(i).node()),
                    exits.get(i - 1).farEnd().number(),
                    exits.get(i).number()))
        .toList();
  }

  /** Adds the waits of some routes, or says what could not be read. */
  private Optional<String> follow(List<PathLevels.Pair> pairs, boolean byTables) {
    if (!readMaps(pairs)) {
      return Optional.of("a switch did not give its SL-to-VL maps");
    }
    List<PathLevels.Pair> open =
        pairs.stream().filter(pair -> hops(pair).stream().anyMatch(this::hasSeveralLanes)).toList();
    if (!open.isEmpty() && !inspection.canAskSa()) {
      return Optional.of("there is no SA to ask");
    }
    if (byTables) {
      levels.askForTables(open.stream().map(PathLevels.Pair::from).distinct().toList());
    }
    Optional<String> problem = levels.askFor(open);
    if (problem.isEmpty()) {
      // Where all SLs share a VL, any SL will do.
      pairs.forEach(pair -> addWaits(hops(pair), Math.max(1, levels.of(pair))));
    }
    return problem;
  }

  private boolean hasSeveralLanes(Hop hop) {
    int[] map = requireNonNull(maps.get(hop));
    return IntStream.of(map).anyMatch(lane -> lane != map[0]);
  }

  private boolean readMaps(List<PathLevels.Pair> pairs) {
    List<Hop> wanted =
        pairs.stream()
            .flatMap(pair -> hops(pair).stream())
            .filter(hop -> !maps.containsKey(hop))
            .distinct()
            .toList();
    access.forEach(
        wanted,
        (smp, hop) ->
            smp.get(
                routes.node(hop.sw).route(),
                Attribute.SL_TO_VL_TABLE,
                (hop.in << Byte.SIZE) | hop.out,
                map ->
                    maps.put(
                        hop,
                        IntStream.range(0, TableBlocks.VL_OF_SL.length())
                            .map(level -> (int) map.get(TableBlocks.VL_OF_SL, level))
                            .toArray()),
                failure -> {}));
    return maps.keySet().containsAll(wanted);
  }

  private void addWaits(List<Hop> hops, int levelBits) {
    for (int rest = levelBits; rest != 0; rest &= rest - 1) {
      ChannelDependencies.Exit before = null;
      for (Hop hop : hops) {
        int lane = requireNonNull(maps.get(hop))[Integer.numberOfTrailingZeros(rest)];
        if (lane >= lanes(routes.node(hop.sw).port(hop.out))) {
          break; // The switch drops it.
        }
        ChannelDependencies.Exit exit = new ChannelDependencies.Exit(hop.sw, hop.out, lane);
        if (before != null) {
          waits.add(before, exit);
        }
        before = exit;
      }
    }
  }
}
