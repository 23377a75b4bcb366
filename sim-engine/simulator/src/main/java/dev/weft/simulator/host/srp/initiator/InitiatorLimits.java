package dev.weft.simulator.host.srp.initiator;

import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.TargetOption;
import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.srp.iu.CommandIu;
import dev.weft.simulator.host.srp.iu.DataBuffer;
import dev.weft.simulator.host.srp.iu.MemoryDescriptor;
import dev.weft.simulator.verbs.QpAttributes;

/**
 * What the options of an add_target string come to, with ib_srp's defaults.
 *
 * @param perChannel the most commands on one channel
 * @param listed the most descriptors inside a command
 * @param descriptors the most that a command may have at all
 * @param requestBytes the longest unit that the login asks for
 */
record InitiatorLimits(
    int transferBytes,
    QueueLimit perLun,
    QueueLimit perChannel,
    int listed,
    int descriptors,
    int requestBytes,
    int channels,
    QpAttributes.RetryPolicy retryPolicy) {
  private static final int SECTOR_BYTES = 512;
  private static final int USUAL_QUEUE_SIZE = 62;

  /** Linux leaves room for a longer CDB. */
  private static final int FIXED_BYTES =
      CommandIu.HEADER_BYTES + Cdb.BYTES + DataBuffer.INDIRECT_HEADER_BYTES;

  static InitiatorLimits of(AddTarget target) {

    int requestBytes =
        FIXED_BYTES + target.get(TargetOption.CMD_SG_ENTRIES).orElse(12) * MemoryDescriptor.BYTES;
    int mostBytes = target.get(TargetOption.MAX_IT_IU_SIZE).orElse(0);
    requestBytes = mostBytes == 0 ? requestBytes : Math.min(requestBytes, mostBytes);
    int listed = Math.max(0, (requestBytes - FIXED_BYTES) / MemoryDescriptor.BYTES);
    boolean hasTables = listed > 0 && target.get(TargetOption.ALLOW_EXT_SG).orElse(0) != 0;
    int tableSize = target.get(TargetOption.SG_TABLESIZE).orElse(listed);
    return new InitiatorLimits(
        (int)
            Math.min(
                Integer.MAX_VALUE,
                (long) target.get(TargetOption.MAX_SECT).orElse(1024) * SECTOR_BYTES),
        target.get(TargetOption.MAX_CMD_PER_LUN).isPresent()
            ? limit(target, TargetOption.MAX_CMD_PER_LUN, true)
            : limit(target, TargetOption.QUEUE_SIZE, true),
        limit(target, TargetOption.QUEUE_SIZE, false),
        listed,
        Math.max(1, hasTables ? tableSize : Math.min(listed, tableSize)),
        requestBytes,
        target.get(TargetOption.CH_COUNT).orElse(1),
        new QpAttributes.RetryPolicy(
            QpAttributes.RetryPolicy.DEFAULT.timeoutCode(),
            target
                .get(TargetOption.TL_RETRY_COUNT)
                .orElse(QpAttributes.RetryPolicy.DEFAULT.retries())));
  }

  /** The option's, or that of target_can_queue if it is lower. */
  private static QueueLimit limit(AddTarget target, TargetOption option, boolean isPerDisk) {
    int own = target.get(option).orElse(USUAL_QUEUE_SIZE);
    int overall = target.get(TargetOption.TARGET_CAN_QUEUE).orElse(own);
    return new QueueLimit(
        (overall < own ? TargetOption.TARGET_CAN_QUEUE : option).key(),
        Math.min(own, overall),
        isPerDisk);
  }
}
