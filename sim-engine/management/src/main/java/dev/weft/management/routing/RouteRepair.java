package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.routing.RepairForecast.Extent;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.Function;

/** Adapts older tables to a changed subnet, within a ranking as close to theirs as can be. */
final class RouteRepair {
  private final Extent extent;
  private final RoutedGraph base;
  private final TablesUnderRepair draft;
  private final ChannelLoads traffic;
  private final BitSet hostLids = new BitSet();

  /** By switch: the table that it holds, in which every change costs a MAD. */
  private final byte[][] held;

  /**
   * @param base the tables whose routes stay, as far as they work
   * @param latest the tables that the switches hold
   */
  RouteRepair(IdentifiedGraph layout, RoutedGraph base, RoutedGraph latest) {
    this(layout, base, latest, Extent.ALL_ROUTES, ChannelLoads::new);
  }

  private RouteRepair(
      IdentifiedGraph layout,
      RoutedGraph base,
      RoutedGraph latest,
      Extent extent,
      Function<TablesUnderRepair, ChannelLoads> count) {
    this.extent = extent;
    this.base = base;
    draft = new TablesUnderRepair(layout, base.layout(), base.tables());
    held =
        draft.channels.switches().mapToObj(sw -> latest.tableOf(layout, sw)).toArray(byte[][]::new);
    for (Destination to : layout.graph.destinations()) {
      if (to.isHost()) {
        hostLids.set(to.lid());
      }
    }
    RoutePruning.run(draft, base, lid -> extent == Extent.ALL_ROUTES || hostLids.get(lid));
    traffic = count.apply(draft);
    boolean hasNewLinks = layout.hasLinksNotIn(base.layout());
    fillGaps(base.hasGaps() || hasNewLinks || !layout.lidsNotIn(base.layout()).isEmpty());
    if (hasNewLinks) {
      useNewLinks();
    }
  }

  RoutingResult routes() {
    byte[][] tables = draft.toTables();
    long moved = 0;
    for (int sw = 0; sw < tables.length; sw++) {
      if (Arrays.equals(held[sw], tables[sw])) {
        tables[sw] = held[sw];
      } else {
        moved += differences(held[sw], tables[sw]);
      }
    }
    String method =
        String.format(
            Locale.ROOT, "repaired: %,d %s moved", moved, moved == 1 ? "entry" : "entries");
    return new RoutingResult(
        new RoutingPlan(tables, draft.ranking),
        base.routes().engine(),
        method,
        base.routes().warnings());
  }

  /**
   * The next repair, for a part of this subnet, without counting all its routes again. {@code own}
   * are this one's routes.
   */
  RouteRepair shrunkTo(IdentifiedGraph part, RoutedGraph own, Extent extent) {
    return new RouteRepair(part, own, own, extent, pruned -> LoadWithdrawal.run(traffic, pruned));
  }

  /** The most host-to-host routes on any channel. */
  long busiest() {
    return traffic.busiest();
  }

  ChannelLoads traffic() {
    return traffic;
  }

  /** What no tables can beat. */
  double lowerBound() {
    return LowerBound.busiestLink(draft.channels);
  }

  /** Unless gaps may be anywhere, they are only where pruning has made them. */
  private void fillGaps(boolean mayBeAnywhere) {
    int[] part = draft.channels.graph.partOfEach();
    IntList all = IntList.of(draft.channels.switches().toArray());
    Detours detours = new Detours(draft, traffic, (sw, lid) -> port(held[sw], lid));
    IntArrayList gaps = new IntArrayList();
    for (int lid = 0; lid <= draft.channels.topLid(); lid++) {
      findGaps(lid, mayBeAnywhere ? all : draft.changedAt(lid), part, gaps);
      if (!gaps.isEmpty() && (extent == Extent.ALL_ROUTES || mayMoveTraffic(gaps))) {
        detours.fill(lid, hostLids.get(lid), gaps);
      }
      gaps.clear();
    }
  }

  /** Only a gap at the top switch can make a repair move routes that work. */
  private boolean mayMoveTraffic(IntList gaps) {
    for (int i = 0; i < gaps.size(); i++) {
      int sw = gaps.getInt(i);
      if (draft.channels.hosts[sw] > 0 || !draft.canClimb(sw)) {
        return true;
      }
    }
    return false;
  }

  private void findGaps(int lid, IntList switches, int[] part, IntArrayList gaps) {
    int home = draft.layout.home(lid);
    for (int i = 0; home != SwitchGraph.NO_SWITCH && i < switches.size(); i++) {
      int sw = switches.getInt(i);
      if (!draft.isRouted(sw, lid) && part[home] == part[sw]) {
        gaps.add(sw);
      }
    }
  }

  private void useNewLinks() {
    NewLinks links = new NewLinks(draft, traffic, base.layout());
    for (int lid = 0; lid <= draft.channels.topLid(); lid++) {
      links.offer(lid, hostLids.get(lid));
    }
  }

  private static int differences(byte[] before, byte[] after) {
    int count = 0;
    int common = Math.min(before.length, after.length);
    for (int lid = 0; lid < after.length; lid++) {
      if (lid < common) {
        int alike = Arrays.mismatch(before, lid, common, after, lid, common);
        lid = alike < 0 ? common - 1 : lid + alike;
      }
      count += port(before, lid) == port(after, lid) ? 0 : 1;
    }
    return count;
  }

  private static int port(byte[] table, int lid) {
    return lid < table.length ? table[lid] & 0xFF : Lft.NO_ROUTE;
  }
}
