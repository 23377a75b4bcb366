package dev.weft.management.sa;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.smp.BadMKey;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.multicast.MulticastGroup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Who wants to hear of what, and the notices that they are sent. */
final class Subscriptions {
  static final int MAX_PER_PORT = 64;

  /**
   * One subscription of a port.
   *
   * @param number tells it from the port's others
   * @param info the InformInfo that made it
   */
  record Subscription(
      int number, ServiceAddress address, NoticeFilter filter, Struct info, boolean isTrusted) {}

  private final ReportSender reporter;
  private final boolean showsMKeys;

  /** A port that leaves the subnet keeps its subscriptions, in case it comes back. */
  private final Map<Long, List<Subscription>> byPortGuid = new LinkedHashMap<>();

  private @Nullable SubnetView view;

  Subscriptions(ReportSender reporter, boolean showsMKeys) {
    this.showsMKeys = showsMKeys;
    this.reporter = reporter;
  }

  /** Adds or renews a subscription, or returns false if the port has too many. */
  boolean add(SubnetPort subscriber, ServiceAddress address, Struct info, boolean isTrusted) {
    NoticeFilter filter = NoticeFilter.of(info);
    remove(subscriber, address.queuePair(), filter);
    List<Subscription> held =
        byPortGuid.computeIfAbsent(subscriber.guid(), guid -> new ArrayList<>());
    OptionalInt free =
        IntStream.range(0, MAX_PER_PORT)
            .filter(number -> held.stream().noneMatch(other -> other.number() == number))
            .findFirst();
    free.ifPresent(number -> held.add(new Subscription(number, address, filter, info, isTrusted)));
    return free.isPresent();
  }

  /** Returns false if there is no such subscription. */
  boolean remove(SubnetPort subscriber, int queuePair, NoticeFilter filter) {
    List<Subscription> held = byPortGuid.get(subscriber.guid());
    return held != null
        && held.removeIf(
            one -> one.address().queuePair() == queuePair && one.filter().equals(filter));
  }

  /** Visits the subscriptions of the ports that are in the subnet. */
  void forEach(BiConsumer<SubnetPort, Subscription> visitor) {
    SubnetView current = view;
    if (current != null) {
      byPortGuid.forEach(
          (guid, held) ->
              current
                  .portWithGuid(guid)
                  .ifPresent(port -> held.forEach(one -> visitor.accept(port, one))));
    }
  }

  /** Reports the ports that have gone and come since the last sweep. */
  void follow(SubnetView swept) {
    SubnetView before = view;
    view = swept;
    if (before != null && !byPortGuid.isEmpty()) {
      announceDifference(Notice.Trap.PORT_GONE, before, swept);
      announceDifference(Notice.Trap.PORT_APPEARED, swept, before);
    }
  }

  void clear() {
    byPortGuid.clear();
  }

  void withdraw() {
    view = null;
    reporter.clear();
  }

  void announce(Notice.Trap trap, MulticastGroup group) {
    SubnetView current = view;
    if (current != null) {
      announce(
          trap,
          group.mgid(),
          subscriber -> current.isInPartition(subscriber, group.partitionKey()));
    }
  }

  /** Passes on a device's trap, with the GID that an SMP has no room for. */
  void forward(Struct trap) {
    SubnetView current = view;
    SubnetPort issuer =
        current == null ? null : current.portWithLid(trap.get(Notice.ISSUER_LID)).orElse(null);
    if (current != null && issuer != null) {
      Struct notice = new Struct(Notice.REPORT_BYTES);
      notice.slice(0, trap.length()).copyFrom(trap);
      current.gid(issuer).write(Notice.issuerGid(notice));
      // The key that one port refuses may be the manager's, which opens all the others.
      if (!showsMKeys && Notice.Trap.in(notice).equals(Optional.of(Notice.Trap.BAD_M_KEY))) {
        notice.set(BadMKey.M_KEY, 0);
      }
      report(notice, subscriber -> current.canTalk(subscriber, issuer));
    }
  }

  private void announceDifference(Notice.Trap trap, SubnetView with, SubnetView without) {
    for (SubnetPort port : with.endPorts()) {
      if (without.portWithGuid(port.guid()).isEmpty()) {
        announce(
            trap,
            with.gid(port),
            subscriber ->
                with.portWithGuid(subscriber.guid())
                    .filter(there -> with.canTalk(there, port))
                    .isPresent());
      }
    }
  }

  private void announce(Notice.Trap trap, Gid subject, Predicate<SubnetPort> mayKnow) {
    SubnetView current = requireNonNull(view);
    SubnetPort manager = current.subnet().localPort();
    Struct notice =
        trap.write(new Struct(Notice.REPORT_BYTES), Notice.CLASS_MANAGER, manager.lid());
    subject.write(Notice.subjectGid(notice));
    current.gid(manager).write(Notice.issuerGid(notice));
    report(notice, mayKnow);
  }

  private void report(Struct notice, Predicate<SubnetPort> mayKnow) {
    boolean isSecret = NoticeFilter.isSecret(notice);
    forEach(
        (subscriber, subscription) -> {
          if (subscription.filter().admits(notice)
              && (subscription.isTrusted() || !isSecret)
              && mayKnow.test(subscriber)) {
            reporter.send(subscriber.lid(), subscription.address(), notice);
          }
        });
  }
}
