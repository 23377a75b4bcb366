package dev.weft.management.sa;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.InformInfoRecord;
import dev.weft.management.mad.sa.RecordType;

/** InformInfoRecord: the subscriptions of the ports that the requester may know of. */
record InformRecordService(Subscriptions subscriptions) implements Service {

  @Override
  public RecordType type() {
    return InformInfoRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    subscriptions.forEach(
        (subscriber, subscription) -> {
          Struct record = type().newRecord();
          Struct info = InformInfoRecord.INFO.in(record);
          view.gid(subscriber).write(InformInfoRecord.SUBSCRIBER.in(record));
          InformInfoRecord.NUMBER.set(record, subscription.number());
          info.copyFrom(subscription.info());
          if (!query.isTrusted()) {
            InformInfo.QUEUE_PAIR.set(info, 0);
          }
          if (view.canTalk(query.requester(), subscriber)
              && query.matchesExcept(type(), record, InformInfoRecord.INFO)
              && matchesInfo(query, info)) {
            reply.add(record);
          }
        });
    reply.send();
  }

  private static boolean matchesInfo(Query query, Struct info) {
    long mask = query.mask() >>> InformInfoRecord.INFO.bit();
    Struct asked = InformInfoRecord.INFO.in(query.template());
    return InformInfo.TYPE.components().stream()
        .allMatch(
            component ->
                (mask & Component.mask(component)) == 0 || component.isEqualIn(asked, info));
  }
}
