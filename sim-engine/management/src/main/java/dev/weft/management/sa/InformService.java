package dev.weft.management.sa;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.SaStatus;

/** InformInfo: subscribes and unsubscribes. */
record InformService(Subscriptions subscriptions) implements Service {

  @Override
  public RecordType type() {
    return InformInfo.TYPE;
  }

  @Override
  public boolean supports(int method) {
    return method == Mad.SET;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Struct info = query.copyOfTemplate(type());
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

  /** Reports go to the queue pair that subscribed, whichever the request names. */
  private int subscribe(Query query, Struct info, ServiceAddress source) {
    InformInfo.QUEUE_PAIR.set(info, source.queuePair());
    return subscriptions.add(query.requester(), source, info, query.isTrusted())
        ? MadStatus.OK
        : SaStatus.NO_RESOURCES;
  }

  private int unsubscribe(Query query, NoticeFilter filter, ServiceAddress source) {
    int named = query.get(InformInfo.QUEUE_PAIR);
    return subscriptions.remove(query.requester(), named == 0 ? source.queuePair() : named, filter)
        ? MadStatus.OK
        : SaStatus.INVALID_REQUEST;
  }
}
