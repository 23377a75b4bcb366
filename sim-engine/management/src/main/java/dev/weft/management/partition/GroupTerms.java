package dev.weft.management.partition;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.sa.PreconfiguredGroup;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * What the members of a multicast group agree on.
 *
 * @param mtu its code, as in PortInfo
 * @param rate one of the {@link RateCodes}
 * @param queueKey 0 gives an IP group the usual one
 * @param stated those that a file gives. In a takeover the others stay as the last SA had them.
 *     MGID is among them if the file says whether there is a broadcast group.
 */
public record GroupTerms(
    int mtu,
    int rate,
    int serviceLevel,
    long queueKey,
    int trafficClass,
    int flowLabel,
    Set<Component> stated) {
  /** OpenSM's: 2048 bytes at 10 Gb/s. */
  public static final GroupTerms DEFAULT = new GroupTerms(4, 3, 0, 0, 0, 0, Set.of());

  /** What must be stated for a broadcast group to be served as it was, with no SA to ask. */
  static final Set<Component> ESSENTIAL =
      Set.of(
          McMemberRecord.MGID,
          McMemberRecord.MTU,
          McMemberRecord.RATE,
          McMemberRecord.SL,
          McMemberRecord.Q_KEY);

  /** Those of a partition that is known to have no broadcast group. */
  public static final GroupTerms NO_GROUP = DEFAULT.stating(Set.of(McMemberRecord.MGID));

  private static final long IPOIB_QUEUE_KEY = 0x0B1B;

  /** Those of a group that exists. */
  public static GroupTerms of(Struct record) {
    return new GroupTerms(
        McMemberRecord.MTU.get(record),
        McMemberRecord.RATE.get(record),
        McMemberRecord.SL.get(record),
        McMemberRecord.Q_KEY.getLong(record),
        McMemberRecord.TRAFFIC_CLASS.get(record),
        McMemberRecord.FLOW_LABEL.get(record),
        ESSENTIAL);
  }

  /** The same, but with one term left unstated and, if it is the Q_Key, at its default. */
  public GroupTerms without(Component term) {
    Set<Component> rest = new HashSet<>(stated);
    rest.remove(term);
    long key = term.equals(McMemberRecord.Q_KEY) ? 0 : queueKey;
    return new GroupTerms(mtu, rate, serviceLevel, key, trafficClass, flowLabel, rest);
  }

  /** The same for an IP group, with the usual Q_Key spelled out if it is stated. */
  GroupTerms spelledOut() {
    boolean isUsual = queueKey == 0 && stated.contains(McMemberRecord.Q_KEY);
    return isUsual
        ? new GroupTerms(mtu, rate, serviceLevel, IPOIB_QUEUE_KEY, trafficClass, flowLabel, stated)
        : this;
  }

  GroupTerms stating(Set<Component> more) {
    Set<Component> all = new HashSet<>(stated);
    all.addAll(more);
    return new GroupTerms(mtu, rate, serviceLevel, queueKey, trafficClass, flowLabel, all);
  }

  public PreconfiguredGroup broadcastGroupIn(int partition) {
    return groupIn(partition, Mgids.broadcast(Mgids.LINK_LOCAL, 0));
  }

  /** Why a group with these terms cannot be in a partition, if it cannot. */
  Optional<String> conflict(Gid mgid, int partition, GroupTerms broadcast) {
    if (!Mgids.isIpoib(mgid)) {
      return Optional.empty();
    }
    int key = Mgids.partitionKey(mgid);
    if (key != 0
        && key != (partition | PartitionKeys.FULL)
        && !mgid.equals(Mgids.broadcast(Mgids.LINK_LOCAL, PartitionKeys.DEFAULT))) {
      return Optional.of(
          "the MGID of an IP group must hold 0000 or its partition's key, %04x, but this one holds %04x"
              .formatted(partition | PartitionKeys.FULL, key));
    }
    return mtu == broadcast.mtu && rate == broadcast.rate
        ? Optional.empty()
        : Optional.of("an IP group must have the MTU and the rate of its partition");
  }

  PreconfiguredGroup groupIn(int partition, Gid mgid) {
    int key = partition | PartitionKeys.FULL;
    boolean isIp = Mgids.isIpoib(mgid);
    return new PreconfiguredGroup(
        isIp ? Mgids.inPartition(mgid, key) : mgid,
        key,
        isIp && queueKey == 0 ? IPOIB_QUEUE_KEY : queueKey,
        mtu,
        rate,
        serviceLevel,
        trafficClass,
        flowLabel);
  }
}
