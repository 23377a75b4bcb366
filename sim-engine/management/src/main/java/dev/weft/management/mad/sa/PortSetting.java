package dev.weft.management.mad.sa;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a subnet manager has told a local port, and any program on its host may read.
 *
 * @param partitionKeys the whole table, with 0 where an entry is unused
 * @param saGrh present if the port can send nothing without a GRH
 */
public record PortSetting(
    boolean isActive,
    int lid,
    int smLid,
    int smServiceLevel,
    List<Integer> partitionKeys,
    Optional<ServiceAddress.Grh> saGrh) {
  /** Any SA's port takes packets for this GUID. */
  private static final long SA_GUID = 0x0200_0000_0000_0002L;

  public PortSetting(
      boolean isActive, int lid, int smLid, int smServiceLevel, List<Integer> partitionKeys) {
    this(isActive, lid, smLid, smServiceLevel, partitionKeys, Optional.empty());
  }

  public static PortSetting of(Struct portInfo, List<Integer> partitionKeys) {
    return new PortSetting(
        portInfo.get(PortInfo.STATE) == PortState.ACTIVE.code(),
        portInfo.get(PortInfo.LID),
        portInfo.get(PortInfo.SM_LID),
        portInfo.get(PortInfo.SM_SL),
        partitionKeys);
  }

  public PortSetting requiringGrh(long subnetPrefix) {
    return new PortSetting(
        isActive,
        lid,
        smLid,
        smServiceLevel,
        partitionKeys,
        Optional.of(ServiceAddress.Grh.to(subnetPrefix, SA_GUID)));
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
        ServiceAddress.DEFAULT.queuePair(), smServiceLevel, Math.max(0, index), saGrh);
  }
}
