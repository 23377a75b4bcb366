package dev.weft.management.multicast;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gives multicast LIDs to groups, and takes them back. */
final class MulticastLids {
  static final int COUNT = Lids.PERMISSIVE - Lids.FIRST_MULTICAST;

  /** Groups share a tree, and so a LID, only if their packets may go to the same ports. */
  private record Terms(int partition, int mtu, int rate, int serviceLevel) {
    static Terms of(Struct record) {
      return new Terms(
          PartitionKeys.partition(McMemberRecord.P_KEY.get(record)),
          McMemberRecord.MTU.get(record),
          McMemberRecord.RATE.get(record),
          McMemberRecord.SL.get(record));
    }
  }

  /** Counted from the first multicast LID. */
  private final BitSet inUse = new BitSet();

  private final Map<Terms, SortedMap<Integer, List<MulticastGroup>>> withRoom = new HashMap<>();
  private int capacity = COUNT;
  private int groupsPerLid = 1;

  void setCapacity(int lids) {
    capacity = lids;
  }

  void setGroupsPerLid(int groups) {
    groupsPerLid = groups;
  }

  /**
   * Gives a new group the LID in its record if that is free, else the lowest that it may share,
   * else the lowest free one.
   */
  Optional<MulticastGroup> place(Struct record, boolean mayShare) {
    int wish = McMemberRecord.MLID.get(record) - Lids.FIRST_MULTICAST;
    boolean getsWish = wish >= 0 && wish < capacity && !inUse.get(wish);
    SortedMap<Integer, List<MulticastGroup>> open = withRoomFor(record);
    int index =
        getsWish ? wish : mayShare && !open.isEmpty() ? open.firstKey() : inUse.nextClearBit(0);
    if (index >= capacity) {
      return Optional.empty();
    }
    List<MulticastGroup> onLid = open.containsKey(index) ? open.remove(index) : new ArrayList<>();
    MulticastGroup group = new MulticastGroup(record, Lids.FIRST_MULTICAST + index, onLid);
    onLid.add(group);
    inUse.set(index);
    if (mayShare && onLid.size() < groupsPerLid) {
      open.put(index, onLid);
    }
    return Optional.of(group);
  }

  /** A LID is free again when the last of its groups has ended. */
  void release(MulticastGroup group) {
    int index = group.mlid() - Lids.FIRST_MULTICAST;
    group.onSameLid().remove(group);
    if (group.onSameLid().isEmpty()) {
      inUse.clear(index);
      withRoomFor(group.record()).remove(index);
    } else {
      withRoomFor(group.record()).put(index, group.onSameLid());
    }
  }

  private SortedMap<Integer, List<MulticastGroup>> withRoomFor(Struct record) {
    return withRoom.computeIfAbsent(Terms.of(record), terms -> new TreeMap<>());
  }
}
