package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tables under repair. They are older tables, which are never written, and the changes to them.
 *
 * <p>Between the steps of a repair, every entry is either empty or the start of a route that
 * arrives and is legal for the ranking. That is all it takes to keep credit loops out.
 */
final class TablesUnderRepair {
  private static final int UNKNOWN = Integer.MIN_VALUE;

  final IdentifiedGraph layout;
  final ChannelIndex channels;
  final Ranking ranking;

  /** By switch: its number in the older tables, or {@link SwitchGraph#NO_SWITCH}. */
  final int[] former;

  /** By channel. */
  final boolean[] leadsDown;

  private final byte[][] older;

  /** The same by LID and {@link #former} number, if they are at hand and have all the entries. */
  private final byte @Nullable [][] olderColumns;

  /**
   * By LID, then by switch: the bits in which an entry differs from the older one. A lost link
   * changes few LIDs at many switches, so a copy of each changed table would be far larger.
   */
  private final byte[] @Nullable [] changes;

  private final byte[] unchanged;

  /** By switch: the {@link #exit} of the LID in {@link #focus}, once it has been looked up. */
  private final int[] exits;

  private int focused = UNKNOWN;

  /** Takes over whatever the older tables hold, be it right or wrong for this layout. */
  TablesUnderRepair(IdentifiedGraph layout, IdentifiedGraph olderLayout, RoutingPlan olderTables) {
    this.layout = layout;
    channels = new ChannelIndex(layout.graph);
    former = layout.numbersIn(olderLayout);
    ranking = olderTables.ranking().orElseThrow().carriedTo(channels, former);
    leadsDown = new boolean[channels.count()];
    channels.switches().forEach(this::findChannelsDown);
    older = new byte[former.length][];
    byte[] empty = Lft.blank(channels.topLid());
    for (int sw = 0; sw < former.length; sw++) {
      byte[] table = former[sw] == SwitchGraph.NO_SWITCH ? empty : olderTables.table(former[sw]);
      older[sw] = table.length == empty.length ? table : overlay(table, empty.clone());
    }
    byte[][] columns = olderTables.columns();
    boolean hasAll =
        columns != null
            && columns.length >= empty.length
            && Arrays.stream(former).allMatch(sw -> sw != SwitchGraph.NO_SWITCH);
    olderColumns = hasAll ? columns : null;
    changes = new byte[empty.length][];
    unchanged = new byte[former.length];
    exits = new int[former.length];
  }

  /**
   * Runs work that follows the routes to one LID again and again. Their entries lie in as many
   * tables as there are switches, so they are kept together meanwhile.
   */
  void focus(int lid, Runnable work) {
    Arrays.fill(exits, UNKNOWN);
    focused = lid;
    work.run();
    focused = UNKNOWN;
  }

  /** How many entries a table has: whole blocks, so more than there are LIDs. */
  int length() {
    return changes.length;
  }

  int port(int sw, int lid) {
    byte[] change = changes[lid];
    return (change == null ? older[sw][lid] : older[sw][lid] ^ change[sw]) & 0xFF;
  }

  void set(int sw, int lid, int port) {
    if (port(sw, lid) != port) {
      byte[] change = changes[lid];
      if (change == null) {
        change = new byte[older.length];
        changes[lid] = change;
      }
      change[sw] = (byte) (older[sw][lid] ^ port);
      exits[sw] = UNKNOWN;
    }
  }

  /** The switches whose entry for a LID is not the older one, in order. */
  IntList changedAt(int lid) {
    byte[] change = changes[lid];
    if (change == null) {
      return IntList.of();
    }
    IntList switches = new IntArrayList();
    int end = change.length;
    for (int sw = nextDifference(change, unchanged, 0);
        sw < end;
        sw = nextDifference(change, unchanged, sw + 1)) {
      switches.add(sw);
    }
    return switches;
  }

  /** Takes the entries of other tables of this size. */
  void setAll(byte[][] tables) {
    for (int sw = 0; sw < tables.length; sw++) {
      for (int lid = nextDifference(older[sw], tables[sw], 0);
          lid < length();
          lid = nextDifference(older[sw], tables[sw], lid + 1)) {
        set(sw, lid, tables[sw][lid] & 0xFF);
      }
    }
  }

  /** By switch, for reading only: a table without a change is the older one itself. */
  byte[][] toTables() {
    byte[][] tables = older.clone();
    for (int lid = 0; lid < length(); lid++) {
      IntList switches = changedAt(lid);
      for (int i = 0; i < switches.size(); i++) {
        int sw = switches.getInt(i);
        if (tables[sw] == older[sw]) {
          tables[sw] = older[sw].clone();
        }
        tables[sw][lid] = (byte) port(sw, lid);
      }
    }
    return tables;
  }

  void send(int lid, int channel) {
    set(channels.source(channel), lid, channels.port[channel]);
  }

  boolean isRouted(int sw, int lid) {
    return exit(sw, lid) >= 0 || sw == layout.home(lid);
  }

  /** The channel that a LID takes from a switch. Negative at its home, or if there is no route. */
  int exit(int sw, int lid) {
    return lid == focused && exits[sw] != UNKNOWN ? exits[sw] : lookUpExit(sw, lid);
  }

  /** Whether the switch at the far end of a channel sends a LID back along that link. */
  boolean arrivesBy(int channel, int lid) {
    return exit(channels.target[channel], lid) == channels.reverse[channel];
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
    int exit = exit(sw, lid);
    return exit < 0 ? sw == layout.home(lid) : leadsDown[exit];
  }

  /** Whether a legal route goes on from the far end of a channel. */
  boolean continues(int channel, int lid) {
    int next = channels.target[channel];
    return leadsDown[channel] ? descends(next, lid) : isRouted(next, lid);
  }

  /** Whether a switch has a neighbour that is not below it. */
  boolean canClimb(int sw) {
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      if (!leadsDown[c]) {
        return true;
      }
    }
    return false;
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

  private int lookUpExit(int sw, int lid) {
    byte[] change = changes[lid];
    int was = olderColumns == null ? older[sw][lid] : olderColumns[lid][former[sw]];
    int exit = channels.leavingIfAny(sw, (change == null ? was : was ^ change[sw]) & 0xFF);
    if (lid == focused) {
      exits[sw] = exit;
    }
    return exit;
  }

  private void findChannelsDown(int sw) {
    int[] rank = ranking.rank;
    for (int c = channels.first[sw], end = channels.first[sw + 1]; c < end; c++) {
      leadsDown[c] = rank[sw] < rank[channels.target[c]];
    }
  }

  /** The first index from some one on at which two arrays of one length differ, or that length. */
  static int nextDifference(byte[] one, byte[] other, int from) {
    int alike = Arrays.mismatch(one, from, one.length, other, from, one.length);
    return alike < 0 ? one.length : from + alike;
  }

  private static byte[] overlay(byte[] from, byte[] onto) {
    System.arraycopy(from, 0, onto, 0, Math.min(from.length, onto.length));
    return onto;
  }
}
