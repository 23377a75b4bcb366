package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.Selector;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.qos.Qos;
import dev.weft.management.qos.QosPolicy;
import dev.weft.management.qos.Ranges;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the PathRecords between pairs of ports that meet one query. */
final class PathFinder {
  /** OpenSM's preference for a path that shares a LID with one before it. */
  private static final int SECOND_CHOICE = 2;

  /** Nothing sets these, so a path has whatever was asked for. */
  private static final List<Component> AS_ASKED =
      List.of(
          PathRecord.SERVICE_ID_HIGH,
          PathRecord.SERVICE_ID_LOW,
          PathRecord.RAW_TRAFFIC,
          PathRecord.FLOW_LABEL,
          PathRecord.HOP_LIMIT,
          PathRecord.TRAFFIC_CLASS,
          PathRecord.QOS_CLASS);

  /** One LID of an end, and what the route to it from the other end carries, if there is one. */
  private record Leg(int lid, Optional<PathCapacity> capacity) {}

  private final SaQuery query;
  private final SubnetView view;
  private final PathTerms terms;
  private final boolean mustReverse;
  private final SaPolicy policy;
  private final @Nullable QosPolicy rules;
  private final QosPolicy.Request request;
  private final Struct common = PathRecord.TYPE.newRecord();

  PathFinder(SaQuery query, SubnetView view, SaPolicy policy) {
    this.query = query;
    this.view = view;
    this.policy = policy;
    terms = PathTerms.of(query);
    rules = policy.qos().flatMap(Qos::policy).orElse(null);
    request = rules == null ? QosPolicy.Request.NONE : request(query);
    mustReverse = query.has(PathRecord.REVERSIBLE) && query.get(PathRecord.REVERSIBLE) != 0;
    for (Component component : AS_ASKED) {
      if (query.has(component)) {
        component.set(common, component.getLong(query.template()));
      }
    }
    for (Component selector : PathRecord.SELECTORS) {
      selector.set(common, Selector.EXACTLY.code());
    }
  }

  private static QosPolicy.Request request(SaQuery query) {
    long serviceId =
        (PathRecord.SERVICE_ID_HIGH.getLong(query.template()) << PathRecord.SERVICE_ID_LOW.bits())
            | PathRecord.SERVICE_ID_LOW.getLong(query.template());
    return new QosPolicy.Request(
        query.has(PathRecord.SERVICE_ID_LOW) ? OptionalLong.of(serviceId) : OptionalLong.empty(),
        query.has(PathRecord.QOS_CLASS)
            ? OptionalLong.of(query.get(PathRecord.QOS_CLASS))
            : OptionalLong.empty(),
        query.has(PathRecord.P_KEY)
            ? OptionalLong.of(PartitionKeys.partition(query.get(PathRecord.P_KEY)))
            : OptionalLong.empty());
  }

  /** The status with which the query must be refused, if any. */
  OptionalInt fault() {
    if (!terms.isValid()) {
      return OptionalInt.of(SaStatus.INVALID_REQUEST);
    }
    return query.has(PathRecord.SERVICE_ID_HIGH) == query.has(PathRecord.SERVICE_ID_LOW)
        ? OptionalInt.empty()
        : OptionalInt.of(SaStatus.TOO_FEW_COMPONENTS);
  }

  /** The best paths first: those that share no LID with each other. */
  List<Struct> between(PathEnd from, PathEnd to, int most) {
    QosPolicy.Level level =
        rules == null
            ? null
            : rules.levelOf(
                request, from.port(), to.port(), view::partitionKeys, view.subnet().localPort());
    Struct pair = pairRecord(from.port(), to.port(), level).orElse(null);
    if (pair == null) {
      return List.of();
    }
    boolean know2x =
        Capability.WIDTH_2X.isIn(from.port().info()) && Capability.WIDTH_2X.isIn(to.port().info());
    List<Leg> outward = legs(from.port(), to, level, true, know2x);
    List<Leg> homeward = legs(to.port(), from, level, mustReverse, know2x);
    List<Struct> paths = new ArrayList<>();
    for (int i = 0; i < Math.min(most, Math.min(outward.size(), homeward.size())); i++) {
      paths.add(path(pair, outward.get(i), homeward.get(i), know2x));
    }
    for (int i = 0; i < homeward.size() * outward.size() && paths.size() < most; i++) {
      int source = i / outward.size();
      int destination = i % outward.size();
      if (source != destination) {
        Struct path = path(pair, outward.get(destination), homeward.get(source), know2x);
        PathRecord.PREFERENCE.set(path, SECOND_CHOICE);
        paths.add(path);
      }
    }
    return paths;
  }

  /** All of a path that does not depend on its LIDs. */
  private Optional<Struct> pairRecord(
      SubnetPort from, SubnetPort to, QosPolicy.@Nullable Level level) {
    OptionalInt key =
        level == null || level.partitions().isEmpty() || PathRecord.RAW_TRAFFIC.get(common) != 0
            ? partitionKey(from, to)
            : partitionKeyAmong(level.partitions(), from, to);
    int longest = level == null ? policy.lifetime() : level.lifetime().orElse(policy.lifetime());
    OptionalInt lifetime = terms.lifetimeWithin(from.equals(to) ? 0 : longest);
    if (key.isEmpty() || lifetime.isEmpty()) {
      return Optional.empty();
    }
    int serviceLevel = serviceLevel(key.getAsInt(), level);
    if ((query.has(PathRecord.SL) && query.get(PathRecord.SL) != serviceLevel)
        || policy.drops(serviceLevel, from, to)) {
      return Optional.empty();
    }
    Struct pair = common.copy();
    PathRecord.SL.set(pair, serviceLevel);
    view.gid(from).write(PathRecord.SGID.in(pair));
    view.gid(to).write(PathRecord.DGID.in(pair));
    PathRecord.P_KEY.set(pair, PathRecord.RAW_TRAFFIC.get(pair) == 0 ? key.getAsInt() : 0);
    PathRecord.LIFETIME.set(pair, lifetime.getAsInt());
    return Optional.of(pair);
  }

  /**
   * The key that was asked for if the two can talk in its partition. Else it is the one that OpenSM
   * would choose, which sorts the keys as a little-endian host reads their bytes.
   */
  private OptionalInt partitionKey(SubnetPort from, SubnetPort to) {
    int asked = query.get(PathRecord.P_KEY);
    boolean isAsked = query.has(PathRecord.P_KEY) && PathRecord.RAW_TRAFFIC.get(common) == 0;
    OptionalInt best = OptionalInt.empty();
    for (int key : view.partitionKeys(from)) {
      if ((!isAsked || PartitionKeys.partition(key) == PartitionKeys.partition(asked))
          && view.accepts(to, key)
          && (best.isEmpty() || rank(key) < rank(best.getAsInt()))) {
        best = OptionalInt.of(isAsked ? asked : key);
      }
    }
    return best;
  }

  /**
   * As under OpenSM, it is the lowest that the two share, and lacks the bit for full membership.
   */
  private OptionalInt partitionKeyAmong(Ranges allowed, SubnetPort from, SubnetPort to) {
    IntStream shared =
        query.has(PathRecord.P_KEY)
            ? partitionKey(from, to).stream()
            : view.partitionKeys(from).stream()
                .filter(key -> view.accepts(to, key))
                .mapToInt(PartitionKeys::partition);
    return shared.filter(key -> allowed.contains(PartitionKeys.partition(key))).min();
  }

  /** A policy outranks the query, and the query outranks the partition. */
  private int serviceLevel(int key, QosPolicy.@Nullable Level level) {
    if (level != null) {
      return level.serviceLevel();
    }
    return query.has(PathRecord.SL) ? query.get(PathRecord.SL) : policy.pathLevel(key);
  }

  private static int rank(int key) {
    return Character.reverseBytes((char) PartitionKeys.partition(key));
  }

  private List<Leg> legs(
      SubnetPort from,
      PathEnd to,
      QosPolicy.@Nullable Level level,
      boolean mustMeetTerms,
      boolean know2x) {
    List<Leg> legs = new ArrayList<>(to.lidCount());
    for (int lid = to.firstLid(); lid < to.firstLid() + to.lidCount(); lid++) {
      Optional<PathCapacity> capacity = view.capacityOfRoute(from, to.port(), lid);
      if (level != null) {
        capacity = capacity.map(PathCapacity.of(level)::and);
      }
      if (!mustMeetTerms || capacity.flatMap(limit -> terms.within(limit, know2x)).isPresent()) {
        legs.add(new Leg(lid, capacity));
      }
    }
    return legs;
  }

  /** The way back may take other links, and a path is reversible only if they are as good. */
  private Struct path(Struct pair, Leg out, Leg home, boolean know2x) {
    PathCapacity limit = out.capacity.orElseThrow();
    PathCapacity used =
        terms
            .within(mustReverse ? limit.and(home.capacity.orElseThrow()) : limit, know2x)
            .orElseThrow();
    Struct path = pair.copy();
    PathRecord.DLID.set(path, out.lid);
    PathRecord.SLID.set(path, home.lid);
    PathRecord.MTU.set(path, used.mtu());
    PathRecord.RATE.set(path, used.rate());
    PathRecord.REVERSIBLE.set(
        path, home.capacity.filter(back -> back.covers(used)).isPresent() ? 1 : 0);
    return path;
  }
}
