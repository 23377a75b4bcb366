package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.ServiceRecord;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** ServiceRecord: the services that ports have registered, each until its lease runs out. */
final class ServiceDirectory {
  private static final int MAX_SERVICES = 1 << 17;

  private static final long NEVER = Long.MAX_VALUE;
  private static final long SECOND_NS = TimeUnit.SECONDS.toNanos(1);

  private record Identity(long id, Gid gid, int partitionKey) {
    static Identity of(Struct record) {
      return new Identity(
          ServiceRecord.ID.getLong(record),
          Gid.read(ServiceRecord.GID.in(record)),
          ServiceRecord.P_KEY.get(record));
    }
  }

  private record Registration(Struct record, long endNs) {}

  private final Clock clock;
  private final Map<Identity, Registration> services = new LinkedHashMap<>();
  private long firstEndNs = NEVER;

  ServiceDirectory(Clock clock) {
    this.clock = clock;
  }

  void serve(SaQuery query, SubnetView view, SaReply reply) {
    long nowNs = clock.nowNs();
    expire(nowNs);
    Consumer<Registration> answer = service -> reply.add(shown(service, query, nowNs));
    if (query.method() != Mad.SET && query.method() != Sa.DELETE) {
      services.values().stream()
          .filter(service -> query.matchesExcept(service.record(), ServiceRecord.LEASE))
          .filter(service -> mayUse(view, query.requester(), service.record()))
          .forEach(answer);
      reply.send();
      return;
    }
    Struct record = withDefaults(query);
    Identity identity = Identity.of(record);
    if (!arePortsInPartition(query, view, identity)) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else if (query.method() == Sa.DELETE) {
      Optional.ofNullable(services.remove(identity)).ifPresent(answer);
      reply.send();
    } else if (!query.has(ServiceRecord.ID, ServiceRecord.GID)) {
      reply.refuse(SaStatus.INVALID_REQUEST);
    } else if (services.size() == MAX_SERVICES && !services.containsKey(identity)) {
      reply.refuse(SaStatus.NO_RESOURCES);
    } else {
      answer.accept(register(identity, record, nowNs));
      reply.send();
    }
  }

  void clear() {
    services.clear();
  }

  private Registration register(Identity identity, Struct record, long nowNs) {
    long lease = ServiceRecord.LEASE.getLong(record);
    Registration service =
        new Registration(
            record, lease == ServiceRecord.FOR_EVER ? NEVER : nowNs + lease * SECOND_NS);
    services.put(identity, service);
    firstEndNs = Math.min(firstEndNs, service.endNs());
    return service;
  }

  /** Nobody can tell that a lease has run out without asking, so no timer is needed. */
  private void expire(long nowNs) {
    if (nowNs >= firstEndNs) {
      services.values().removeIf(service -> nowNs >= service.endNs());
      firstEndNs = services.values().stream().mapToLong(Registration::endNs).min().orElse(NEVER);
    }
  }

  private static Struct withDefaults(SaQuery query) {
    Struct record = query.copyOfTemplate();
    if (!query.has(ServiceRecord.P_KEY)) {
      ServiceRecord.P_KEY.set(record, PartitionKeys.DEFAULT);
    }
    if (!query.has(ServiceRecord.LEASE)) {
      ServiceRecord.LEASE.set(record, ServiceRecord.FOR_EVER);
    }
    return record;
  }

  /** A partition that is named must hold the requester, and the port that offers the service. */
  private static boolean arePortsInPartition(SaQuery query, SubnetView view, Identity identity) {
    Predicate<SubnetPort> isIn = port -> mayUse(view, port, query.template());
    boolean namesPort = query.has(ServiceRecord.GID) && !identity.gid().isMulticast();
    return !query.has(ServiceRecord.P_KEY)
        || (isIn.test(query.requester())
            && (!namesPort || view.portWithGuid(identity.gid().guid()).filter(isIn).isPresent()));
  }

  /** A service in no partition is open to all. */
  private static boolean mayUse(SubnetView view, SubnetPort port, Struct record) {
    int key = ServiceRecord.P_KEY.get(record);
    return PartitionKeys.partition(key) == 0 || view.isInPartition(port, key);
  }

  private static Struct shown(Registration service, SaQuery query, long nowNs) {
    Struct record = service.record().copy();
    if (service.endNs() != NEVER) {
      ServiceRecord.LEASE.set(record, -Math.floorDiv(nowNs - service.endNs(), SECOND_NS));
    }
    if (!query.isTrusted()) {
      ServiceRecord.KEY.in(record).fill(0);
    }
    return record;
  }
}
