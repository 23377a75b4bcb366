package dev.weft.management.sa;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.InformInfoRecord;
import dev.weft.management.mad.sa.SaStatus;

/** Serves InformInfo, which subscribes and unsubscribes, and InformInfoRecords. */
record InformService(Subscriptions subscriptions) {

  void serve(SaQuery query, SubnetView view, SaReply reply) {
    Struct info = query.copyOfTemplate();
    NoticeFilter filter = NoticeFilter.of(info);
    int status =
        filter.asksForSecrets() && !query.isTrusted()
            ? SaStatus.INVALID_REQUEST
            : switch (InformInfo.SUBSCRIBE.get(info)) {
              case 0 -> unsubscribe(query, filter, reply.address());
              case 1 ->
                  filter.isOpenTo(query.requester(), view)
                      ? subscribe(query, info.copy(), reply.address())
                      : SaStatus.INVALID_REQUEST;
              default -> SaStatus.INVALID_REQUEST;
            };
    if (status == MadStatus.OK) {
      reply.add(info).send();
    } else {
      reply.refuse(status);
    }
  }

  /** Lists the subscriptions of the ports that the requester may know of. */
  void list(SaQuery query, SubnetView view, SaReply reply) {
    subscriptions.forEach(
        (subscriber, subscription) -> {
          Struct record = InformInfoRecord.TYPE.newRecord();
          Struct info = InformInfoRecord.INFO.in(record);
          view.gid(subscriber).write(InformInfoRecord.SUBSCRIBER.in(record));
          InformInfoRecord.NUMBER.set(record, subscription.number());
          info.copyFrom(subscription.info());
          if (!query.isTrusted()) {
            InformInfo.QUEUE_PAIR.set(info, 0);
          }
          if (view.canTalk(query.requester(), subscriber)
              && query.matchesExcept(record, InformInfoRecord.INFO)
              && matchesInfo(query, info)) {
            reply.add(record);
          }
        });
    reply.send();
  }

  private static boolean matchesInfo(SaQuery query, Struct info) {
    long mask = query.mask() >>> InformInfoRecord.INFO.bit();
    Struct asked = InformInfoRecord.INFO.in(query.template());
    return InformInfo.TYPE.components().stream()
        .allMatch(part -> (mask & Component.mask(part)) == 0 || part.isEqualIn(asked, info));
  }

  /** Reports go to the queue pair that subscribed, whichever the request names. */
  private int subscribe(SaQuery query, Struct info, ServiceAddress source) {
    InformInfo.QUEUE_PAIR.set(info, source.queuePair());
    return subscriptions.add(query.requester(), source, info, query.isTrusted())
        ? MadStatus.OK
        : SaStatus.NO_RESOURCES;
  }

  private int unsubscribe(SaQuery query, NoticeFilter filter, ServiceAddress source) {
    int named = query.get(InformInfo.QUEUE_PAIR);
    return subscriptions.remove(query.requester(), named == 0 ? source.queuePair() : named, filter)
        ? MadStatus.OK
        : SaStatus.INVALID_REQUEST;
  }
}
