package dev.weft.management.routing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Spares a {@link RouteCounter} most leaves of a regular tree. Those of a pod are cabled alike and
 * have nearly the same table, so the hosts of all are counted at the first, and the few differences
 * are corrected.
 */
final class TwinLeaves {
  /** A twin's table may differ in one of so many entries. */
  private static final int ENTRIES_PER_DIFFERENCE = 8;

  /** By switch: the hosts to count there. */
  final int[] senders;

  /** By channel: what to add to that count. */
  final long[] corrections;

  private final TablesUnderRepair draft;
  private final ChannelIndex channels;
  private final byte[][] tables;
  private final int[] hostLids;
  private final BitSet isHost = new BitSet();

  /** By leaf that stands for others, then by port: how many hosts' LIDs it sends there. */
  private final Map<Integer, int[]> lidsByPort = new HashMap<>();

  TwinLeaves(TablesUnderRepair draft, int[] hostLids) {
    this.draft = draft;
    this.hostLids = hostLids;
    channels = draft.channels;
    tables = draft.toTables();
    senders = channels.hosts.clone();
    corrections = new long[channels.count()];
    Arrays.stream(hostLids).forEach(isHost::set);
    Map<IntList, Integer> firstByCabling = new HashMap<>();
    for (int leaf : channels.leaves) {
      Integer first = firstByCabling.putIfAbsent(cabling(leaf), leaf);
      if (first != null) {
        joinIfAlike(leaf, first);
      }
    }
  }

  private IntList cabling(int leaf) {
    IntList links = new IntArrayList();
    links.addElements(0, channels.port, channels.first[leaf], channels.degree(leaf));
    links.addElements(0, channels.target, channels.first[leaf], channels.degree(leaf));
    return links;
  }

  private void joinIfAlike(int leaf, int first) {
    IntList differing = new IntArrayList();
    for (int lid = TablesUnderRepair.nextDifference(tables[leaf], tables[first], 0);
        lid < draft.length();
        lid = TablesUnderRepair.nextDifference(tables[leaf], tables[first], lid + 1)) {
      if (isHost.get(lid)) {
        differing.add(lid);
      }
      if (differing.size() * ENTRIES_PER_DIFFERENCE > draft.length()) {
        return;
      }
    }
    long hosts = senders[leaf];
    senders[first] += senders[leaf];
    senders[leaf] = 0;
    int[] lids = lidsByPort.computeIfAbsent(first, this::countLidsByPort);
    for (int c = channels.first[leaf]; c < channels.first[leaf + 1]; c++) {
      corrections[c] += hosts * lids[channels.port[c]];
      corrections[channels.leaving(first, channels.port[c])] -= hosts * lids[channels.port[c]];
    }
    for (int i = 0; i < differing.size(); i++) {
      int lid = differing.getInt(i);
      correct(channels.leavingIfAny(leaf, draft.port(first, lid)), lid, -hosts);
      correct(draft.exit(leaf, lid), lid, hosts);
    }
  }

  private int[] countLidsByPort(int leaf) {
    int[] counts = new int[1 << Byte.SIZE];
    for (int lid : hostLids) {
      counts[tables[leaf][lid] & 0xFF]++;
    }
    return counts;
  }

  /** Adds routes to a channel, if it is one, and to those after it. */
  private void correct(int channel, int lid, long routes) {
    for (int c = channel; c >= 0; c = draft.exit(channels.target[c], lid)) {
      corrections[c] += routes;
    }
  }
}
