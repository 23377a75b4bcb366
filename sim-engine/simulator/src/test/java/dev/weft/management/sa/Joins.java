package dev.weft.management.sa;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Sa;
import java.util.List;

/** The multicast requests of a lab's hosts. */
record Joins(AdministeredLab sa) {
  static final Gid BROADCAST = new Gid(0xFF12_401B_FFFF_0000L, 0xFFFF_FFFFL);

  static Gid group(int number) {
    return new Gid(0xFF12_0000_0000_0000L, number);
  }

  /** Also makes that host the one that asks. */
  Question join(String host, Gid mgid, int state) {
    return sa.on(host)
        .ask(McMemberRecord.TYPE)
        .method(Mad.SET)
        .with(McMemberRecord.MGID, mgid)
        .with(McMemberRecord.PORT_GID, sa.gid(host))
        .with(McMemberRecord.JOIN_STATE, state);
  }

  Question create(String host, Gid mgid) {
    return create(host, mgid, JoinState.FULL);
  }

  Question create(String host, Gid mgid, int state) {
    return join(host, mgid, state)
        .with(McMemberRecord.Q_KEY, 0x0B1B)
        .with(McMemberRecord.P_KEY, PartitionKeys.DEFAULT)
        .naming(McMemberRecord.SL)
        .naming(McMemberRecord.FLOW_LABEL)
        .naming(McMemberRecord.TRAFFIC_CLASS);
  }

  Question leave(String host, Gid mgid, int state) {
    return join(host, mgid, state).method(Sa.DELETE);
  }

  List<Gid> groups() {
    return sa.ask(McMemberRecord.TYPE).records().stream()
        .map(record -> Gid.read(McMemberRecord.MGID.in(record)))
        .toList();
  }

  List<Gid> members(Gid mgid) {
    return sa.ask(McMemberRecord.TYPE).trusted().with(McMemberRecord.MGID, mgid).records().stream()
        .map(record -> Gid.read(McMemberRecord.PORT_GID.in(record)))
        .toList();
  }
}
