package dev.weft.mad.sa;

import dev.weft.mad.PartitionKeys;
import dev.weft.mad.ServiceAddress;
import dev.weft.mad.Struct;
import dev.weft.mad.smp.PortInfo;
import dev.weft.mad.smp.PortState;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a subnet manager has told a local port, and any program on its host may read.
 *
 * @param partitionKeys the whole table, with 0 where an entry is unused
 */
public record PortSetting(
    boolean isActive, int lid, int smLid, int smServiceLevel, List<Integer> partitionKeys) {
  public static PortSetting of(Struct portInfo, List<Integer> partitionKeys) {
    return new PortSetting(
        portInfo.get(PortInfo.STATE) == PortState.ACTIVE.code(),
        portInfo.get(PortInfo.LID),
        portInfo.get(PortInfo.SM_LID),
        portInfo.get(PortInfo.SM_SL),
        partitionKeys);
  }

  /** The table's entries that are in use. */
  public int[] partitionIndexes() {
    return IntStream.range(0, partitionKeys.size())
        .filter(index -> PartitionKeys.partition(partitionKeys.get(index)) != 0)
        .toArray();
  }

  /** The SA is reached in the default partition. */
  public ServiceAddress saAddress() {
    int index =
        partitionKeys.contains(PartitionKeys.DEFAULT)
            ? partitionKeys.indexOf(PartitionKeys.DEFAULT)
            : partitionKeys.indexOf(PartitionKeys.partition(PartitionKeys.DEFAULT));
    return new ServiceAddress(
        ServiceAddress.DEFAULT.queuePair(), smServiceLevel, Math.max(0, index));
  }
}
