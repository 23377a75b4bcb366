package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;

/**
 * Tables under repair. They start as older tables, and copy a switch's before they first change it.
 *
 * <p>Between the steps of a repair, every entry is either empty or the start of a route that
 * arrives and is legal for the ranking. That is all it takes to keep credit loops out.
 */
final class TablesUnderRepair {
  final IdentifiedGraph layout;
  final ChannelIndex channels;
  final Ranking ranking;

  /** By channel. */
  final boolean[] leadsDown;

  private final byte[][] tables;
  private final boolean[] isCopy;

  /** Takes over whatever the older tables hold, be it right or wrong for this layout. */
  TablesUnderRepair(IdentifiedGraph layout, IdentifiedGraph older, RoutingPlan olderTables) {
    this.layout = layout;
    channels = new ChannelIndex(layout.graph);
    int[] former = channels.switches().map(sw -> layout.numberIn(older, sw)).toArray();
    ranking = olderTables.ranking().orElseThrow().carriedTo(channels, former);
    leadsDown = new boolean[channels.count()];
    for (int c = 0; c < leadsDown.length; c++) {
      leadsDown[c] = ranking.rank[channels.source(c)] < ranking.rank[channels.target[c]];
    }
    tables = new byte[former.length][];
    isCopy = new boolean[former.length];
    byte[] empty = Lft.blank(channels.topLid());
    for (int sw = 0; sw < former.length; sw++) {
      byte[] table = former[sw] == SwitchGraph.NO_SWITCH ? empty : olderTables.table(former[sw]);
      isCopy[sw] = table.length != empty.length;
      tables[sw] = isCopy[sw] ? overlay(table, empty.clone()) : table;
    }
  }

  /** For reading only. */
  byte[] table(int sw) {
    return tables[sw];
  }

  int port(int sw, int lid) {
    return tables[sw][lid] & 0xFF;
  }

  void set(int sw, int lid, int port) {
    if (port(sw, lid) != port) {
      if (!isCopy[sw]) {
        tables[sw] = tables[sw].clone();
        isCopy[sw] = true;
      }
      tables[sw][lid] = (byte) port;
    }
  }

  void send(int lid, int channel) {
    set(channels.source(channel), lid, channels.port[channel]);
  }

  boolean isRouted(int sw, int lid) {
    return port(sw, lid) != Lft.NO_ROUTE;
  }

  /** The channel that a LID takes from a switch, which must have a route and not be its home. */
  int exit(int sw, int lid) {
    return channels.leaving(sw, port(sw, lid));
  }

  /** Whether the switch at the far end of a channel sends a LID back along that link. */
  boolean arrivesBy(int channel, int lid) {
    return port(channels.target[channel], lid) == channels.port[channels.reverse[channel]];
  }

  /** The length of a route, which must exist. */
  int hops(int from, int lid) {
    int hops = 0;
    for (int sw = from, home = layout.home(lid); sw != home; hops++) {
      sw = channels.target[exit(sw, lid)];
    }
    return hops;
  }

  /** Whether a switch has a route that never climbs. */
  boolean descends(int sw, int lid) {
    return sw == layout.home(lid) || (isRouted(sw, lid) && leadsDown[exit(sw, lid)]);
  }

  /** Whether a legal route goes on from the far end of a channel. */
  boolean continues(int channel, int lid) {
    int next = channels.target[channel];
    return leadsDown[channel] ? descends(next, lid) : isRouted(next, lid);
  }

  /** Whether a route descends to a switch, which therefore must not climb. */
  boolean mustDescend(int sw, int lid) {
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      if (leadsDown[channels.reverse[c]] && arrivesBy(c, lid)) {
        return true;
      }
    }
    return false;
  }

  private static byte[] overlay(byte[] from, byte[] onto) {
    System.arraycopy(from, 0, onto, 0, Math.min(from.length, onto.length));
    return onto;
  }
}
