package dev.weft.management.mad.smp;

import dev.weft.management.mad.Column;
import dev.weft.management.mad.Struct;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * One switch's tables for adaptive routing: the group of each LID, and the ports of each group.
 * Group 0 is empty. A LID is routed adaptively only while its group holds the port in its LFT
 * entry.
 */
public final class PortGroups {
  /** LidGroupTable. The modifier is the block. */
  public static final Column GROUP_OF_LID = Column.packed("Group", 16, 32);

  /**
   * A block of PortGroupTable has so many groups, each a mask of 256 bits with port 0 in the lowest
   * bit of its first byte.
   */
  public static final int BLOCK_GROUPS = 2;

  public static final int MOST_GROUPS = 1 << 16;

  private static final int MASK_BYTES = Smp.DATA_BYTES / BLOCK_GROUPS;
  private static final byte[] NO_PORTS = {};
  private static final byte[][] SINGLE_PORTS =
      IntStream.range(0, 1 << Byte.SIZE)
          .mapToObj(port -> new byte[] {(byte) port})
          .toArray(byte[][]::new);

  private char[] groupOfLid = {};
  private byte[][] portsOfGroup = {NO_PORTS};
  private int groups = 1;

  public PortGroups copy() {
    PortGroups copy = new PortGroups();
    copy.groupOfLid = groupOfLid.clone();
    copy.portsOfGroup = portsOfGroup.clone();
    copy.groups = groups;
    return copy;
  }

  /** The highest LID that has a group, or 0. */
  public int topLid() {
    int lid = groupOfLid.length - 1;
    while (lid > 0 && groupOfLid[lid] == 0) {
      lid--;
    }
    return Math.max(0, lid);
  }

  /** How many groups there are, group 0 included. */
  public int groups() {
    return groups;
  }

  public int groupOf(int lid) {
    return lid < groupOfLid.length ? groupOfLid[lid] : 0;
  }

  /** In rising order, as unsigned bytes; not a copy. */
  public byte[] portsOf(int group) {
    return group < groups ? portsOfGroup[group] : NO_PORTS;
  }

  /** The ports among which a LID's packets choose. There are none if they follow the LFT. */
  public byte[] choices(int lid, int lftPort) {
    byte[] ports = portsOf(groupOf(lid));
    for (byte port : ports) {
      if (port == (byte) lftPort) {
        return ports;
      }
    }
    return NO_PORTS;
  }

  /** A group of one port. It is the same array each time, so groups can be compared by identity. */
  public static byte[] only(int port) {
    return SINGLE_PORTS[port];
  }

  /** Returns the number of the new group. */
  public int addGroup(BitSet ports) {
    setPorts(groups, ports);
    return groups - 1;
  }

  public void setGroup(int lid, int group) {
    if (lid >= groupOfLid.length) {
      groupOfLid =
          Arrays.copyOf(
              groupOfLid,
              Math.max(
                  2 * groupOfLid.length, GROUP_OF_LID.blocksFor(lid + 1) * GROUP_OF_LID.length()));
    }
    groupOfLid[lid] = (char) group;
  }

  /** The blocks of LidGroupTable that reach a LID. None are needed if that is 0. */
  public static int lidBlocks(int topLid) {
    return topLid == 0 ? 0 : GROUP_OF_LID.blocksFor(topLid + 1);
  }

  public int groupBlocks() {
    return (groups + BLOCK_GROUPS - 1) / BLOCK_GROUPS;
  }

  /** Whether each LID has the same ports, whatever its group's number. */
  public boolean hasSamePortsAs(PortGroups other) {
    int own = 0;
    int others = 0;
    for (int lid = Math.max(groupOfLid.length, other.groupOfLid.length) - 1; lid >= 0; lid--) {
      if (groupOf(lid) != own || other.groupOf(lid) != others) {
        own = groupOf(lid);
        others = other.groupOf(lid);
        if (!Arrays.equals(portsOf(own), other.portsOf(others))) {
          return false;
        }
      }
    }
    return true;
  }

  public boolean hasSameLidBlock(PortGroups other, int block) {
    int first = block * GROUP_OF_LID.length();
    for (int lid = first; lid < first + GROUP_OF_LID.length(); lid++) {
      if (groupOf(lid) != other.groupOf(lid)) {
        return false;
      }
    }
    return true;
  }

  public Struct lidBlock(int block) {
    Struct data = new Struct(Smp.DATA_BYTES);
    for (int i = 0; i < GROUP_OF_LID.length(); i++) {
      data.set(GROUP_OF_LID, i, groupOf(block * GROUP_OF_LID.length() + i));
    }
    return data;
  }

  public void storeLidBlock(int block, Struct data) {
    for (int i = 0; i < GROUP_OF_LID.length(); i++) {
      setGroup(block * GROUP_OF_LID.length() + i, (int) data.get(GROUP_OF_LID, i));
    }
  }

  public Struct groupBlock(int block) {
    Struct data = new Struct(Smp.DATA_BYTES);
    for (int i = 0; i < BLOCK_GROUPS; i++) {
      data.slice(i * MASK_BYTES, MASK_BYTES)
          .copyFrom(Arrays.copyOf(maskOf(block * BLOCK_GROUPS + i).toByteArray(), MASK_BYTES), 0);
    }
    return data;
  }

  /** Leaves out group 0, port 0, and the ports above {@code portCount}. */
  public void storeGroupBlock(int block, Struct data, int portCount) {
    for (int i = block == 0 ? 1 : 0; i < BLOCK_GROUPS; i++) {
      BitSet mask =
          BitSet.valueOf(data.slice(i * MASK_BYTES, MASK_BYTES).toByteArray())
              .get(0, portCount + 1);
      mask.clear(0);
      setPorts(block * BLOCK_GROUPS + i, mask);
    }
  }

  public BitSet maskOf(int group) {
    BitSet mask = new BitSet();
    for (byte port : portsOf(group)) {
      mask.set(port & 0xFF);
    }
    return mask;
  }

  public void setPorts(int group, BitSet mask) {
    assert group > 0 && group < MOST_GROUPS : "there is no group " + group;
    byte[] ports = new byte[mask.cardinality()];
    for (int i = 0, port = mask.nextSetBit(0); port >= 0; port = mask.nextSetBit(port + 1)) {
      ports[i++] = (byte) port;
    }
    if (group >= portsOfGroup.length) {
      portsOfGroup = Arrays.copyOf(portsOfGroup, 2 * group);
      Arrays.fill(portsOfGroup, groups, portsOfGroup.length, NO_PORTS);
    }
    portsOfGroup[group] = ports;
    groups = Math.max(groups, group + 1);
  }
}
