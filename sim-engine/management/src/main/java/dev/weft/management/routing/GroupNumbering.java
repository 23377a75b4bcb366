package dev.weft.management.routing;

import dev.weft.management.mad.smp.PortGroups;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Leads a switch from the port groups that it holds to others, by few writes. A group keeps its
 * number, and takes the ports that most of its LIDs are to have. So a lost uplink changes one
 * block, and not the entry of every LID. No group is added while an unused one is left, so there
 * are never more groups than LIDs.
 */
public final class GroupNumbering {
  private static final int NO_PORTS = 0;

  private final PortGroups held;
  private final PortGroups wanted;
  private final int topLid;

  /** Each different set of ports, by a number that the arrays below use. */
  private final List<BitSet> masks = new ArrayList<>();

  private final Map<BitSet, Integer> maskNumbers = new HashMap<>();
  private final int[] heldMasks;
  private final int[] wantedMasks;

  /** By held group: the ports that it is to have. Those that no LID has are absent. */
  private final Int2IntMap goals = new Int2IntOpenHashMap();

  private GroupNumbering(PortGroups held, PortGroups wanted) {
    this.held = held;
    this.wanted = wanted;
    topLid = Math.max(held.topLid(), wanted.topLid());
    heldMasks = masksOf(held);
    wantedMasks = masksOf(wanted);
  }

  /**
   * What the switch is to hold, one after another, and nothing if it has the wanted ports for every
   * LID. If each step's groups are written before its LIDs, a LID only ever has its held ports or
   * its wanted ones.
   */
  public static List<PortGroups> steps(PortGroups held, PortGroups wanted) {
    if (held.hasSamePortsAs(wanted)) {
      return List.of();
    }
    GroupNumbering numbering = new GroupNumbering(held, wanted);
    numbering.vote();
    PortGroups moved = numbering.moveDissenters();
    return List.of(moved, numbering.changeInPlace(moved));
  }

  private void vote() {
    Long2IntOpenHashMap votes = new Long2IntOpenHashMap();
    Int2IntMap most = new Int2IntOpenHashMap();
    goals.put(0, NO_PORTS);
    int end;
    for (int lid = 0; lid <= topLid; lid = end) {
      int group = held.groupOf(lid);
      end = endOfRun(lid);
      int count =
          votes.addTo((long) group << Integer.SIZE | wantedMask(lid), end - lid) + end - lid;
      if (group != 0 && count > most.get(group)) {
        most.put(group, count);
        goals.put(group, wantedMask(lid));
      }
    }
  }

  /** The LIDs that want other ports than their group will have go to one that stays as it is. */
  private PortGroups moveDissenters() {
    PortGroups moved = held.copy();
    BitSet taken = new BitSet();
    // By mask. Group 0 means that there is none yet, but for the mask without ports.
    int[] steady = new int[masks.size()];
    for (Int2IntMap.Entry goal : goals.int2IntEntrySet()) {
      taken.set(goal.getIntKey());
      if (goal.getIntValue() != NO_PORTS
          && goal.getIntValue() == maskIn(heldMasks, goal.getIntKey())) {
        steady[goal.getIntValue()] = goal.getIntKey();
      }
    }
    for (int lid = 0; lid <= topLid; lid++) {
      int mask = wantedMask(lid);
      if (mask != goals.get(held.groupOf(lid))) {
        if (mask != NO_PORTS && steady[mask] == 0) {
          steady[mask] = taken.nextClearBit(0);
          taken.set(steady[mask]);
          moved.setPorts(steady[mask], masks.get(mask));
        }
        moved.setGroup(lid, steady[mask]);
      }
    }
    return moved;
  }

  private PortGroups changeInPlace(PortGroups moved) {
    PortGroups changed = moved.copy();
    for (Int2IntMap.Entry goal : goals.int2IntEntrySet()) {
      if (goal.getIntValue() != maskIn(heldMasks, goal.getIntKey())) {
        changed.setPorts(goal.getIntKey(), masks.get(goal.getIntValue()));
      }
    }
    return changed;
  }

  /** The next LID that has or wants another group. */
  private int endOfRun(int first) {
    int lid = first + 1;
    while (lid <= topLid
        && held.groupOf(lid) == held.groupOf(first)
        && wanted.groupOf(lid) == wanted.groupOf(first)) {
      lid++;
    }
    return lid;
  }

  private int wantedMask(int lid) {
    return maskIn(wantedMasks, wanted.groupOf(lid));
  }

  private static int maskIn(int[] byGroup, int group) {
    return group < byGroup.length ? byGroup[group] : NO_PORTS;
  }

  /** Group 0 comes first, so the mask without ports gets the number 0. */
  private int[] masksOf(PortGroups tables) {
    return IntStream.range(0, tables.groups())
        .map(
            group ->
                maskNumbers.computeIfAbsent(
                    tables.maskOf(group),
                    mask -> {
                      masks.add(mask);
                      return masks.size() - 1;
                    }))
        .toArray();
  }
}
