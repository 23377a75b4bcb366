package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.SmInfoRecord;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.SmInfo;
import java.util.stream.Stream;

/** Serves SMInfoRecords by asking each manager, our own included, what it is doing now. */
record SmInfoService(LiveReader reader) implements Service {
  @Override
  public RecordType type() {
    return SmInfoRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Stream<LiveReader.Read> reads =
        view.endPorts(query, SmInfoRecord.LID)
            .filter(port -> port.hostsSm() || port.equals(view.subnet().localPort()))
            .map(SmInfoService::read);
    reader.answer(
        reads,
        LiveReader.Silence.IS_ABSENCE,
        records ->
            records
                .map(SmInfoService::withoutKey)
                .filter(record -> query.matchesExcept(type(), record, SmInfoRecord.LID)),
        reply);
  }

  private static LiveReader.Read read(SubnetPort port) {
    Struct record = SmInfoRecord.TYPE.newRecord();
    SmInfoRecord.LID.set(record, port.lid());
    return new LiveReader.Read(port, Attribute.SM_INFO, 0, record, SmInfoRecord.INFO);
  }

  /** Another manager's key is not ours to pass on. */
  private static Struct withoutKey(Struct record) {
    SmInfoRecord.INFO.in(record).set(SmInfo.SM_KEY, 0);
    return record;
  }
}
