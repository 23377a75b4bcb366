package dev.weft.management.sa;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.mad.sa.RateCodes;

/**
 * A multicast group that exists without members.
 *
 * @param mtu its code, as in PortInfo
 * @param rate one of the {@link RateCodes}
 */
public record PreconfiguredGroup(
    Gid mgid,
    int partitionKey,
    long queueKey,
    int mtu,
    int rate,
    int serviceLevel,
    int trafficClass,
    int flowLabel) {

  private static final int ANY_NUMBER_OF_ROUTERS = 0xFF;

  public Struct record() {
    Struct record = McMemberRecord.TYPE.newRecord();
    mgid.write(McMemberRecord.MGID.in(record));
    McMemberRecord.P_KEY.set(record, partitionKey);
    McMemberRecord.Q_KEY.set(record, queueKey);
    McMemberRecord.MTU.set(record, mtu);
    McMemberRecord.RATE.set(record, rate);
    McMemberRecord.SL.set(record, serviceLevel);
    McMemberRecord.LIFETIME.set(record, SaPolicy.USUAL_LIFETIME);
    McMemberRecord.TRAFFIC_CLASS.set(record, trafficClass);
    McMemberRecord.FLOW_LABEL.set(record, flowLabel);
    McMemberRecord.SCOPE.set(record, Mgids.scope(mgid));
    McMemberRecord.HOP_LIMIT.set(
        record, Mgids.scope(mgid) == Mgids.LINK_LOCAL ? 0 : ANY_NUMBER_OF_ROUTERS);
    McMemberRecord.JOIN_STATE.set(record, JoinState.FULL);
    return record;
  }
}
