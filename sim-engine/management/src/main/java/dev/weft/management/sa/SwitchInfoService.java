package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.SwitchInfoRecord;

/** Serves SwitchInfoRecords. */
final class SwitchInfoService implements Service {
  @Override
  public RecordType type() {
    return SwitchInfoRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    reply.sendAll(
        view.endPorts(query, SwitchInfoRecord.LID)
            .filter(port -> port.node().isSwitch())
            .map(SwitchInfoService::record));
  }

  private static Struct record(SubnetPort port) {
    Struct record = SwitchInfoRecord.TYPE.newRecord();
    SwitchInfoRecord.LID.set(record, port.lid());
    SwitchInfoRecord.INFO.in(record).copyFrom(port.node().switchInfo());
    return record;
  }
}
