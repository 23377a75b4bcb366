package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.topology.Lids;
import dev.weft.topology.Mtu;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * One port's client of the SA. Each request ends in one of its two callbacks, never from within the
 * call. A failure comes as words for a user. Nothing is cached.
 */
public final class SaClient {
  private static final List<Component> OF_EVERY_PATH =
      List.of(PathRecord.SGID, PathRecord.DGID, PathRecord.REVERSIBLE, PathRecord.PATH_COUNT);
  private static final List<Component> OF_EVERY_MEMBER =
      List.of(McMemberRecord.MGID, McMemberRecord.PORT_GID, McMemberRecord.JOIN_STATE);
  private static final List<Component> OF_A_NEW_GROUP =
      List.of(
          McMemberRecord.Q_KEY,
          McMemberRecord.P_KEY,
          McMemberRecord.SL,
          McMemberRecord.FLOW_LABEL,
          McMemberRecord.TRAFFIC_CLASS,
          McMemberRecord.HOP_LIMIT,
          McMemberRecord.MTU_SELECTOR,
          McMemberRecord.MTU,
          McMemberRecord.RATE_SELECTOR,
          McMemberRecord.RATE);

  private final PortAddress address;
  private final SaQueries queries;

  public SaClient(HostProcess process, PortAddress address) {
    this.address = address;
    queries = new SaQueries(process, address);
  }

  /** Asks for one path that works both ways. */
  public void findPath(PortPath.Query query, Consumer<PortPath> then, Consumer<String> onFailure) {
    queries.ask(
        mad -> writePathQuery(mad, query),
        path ->
            route(
                    PathRecord.SLID.get(path),
                    PathRecord.DLID.get(path),
                    PathRecord.SL.get(path),
                    PathRecord.P_KEY.get(path),
                    PathRecord.MTU.get(path),
                    onFailure)
                .ifPresent(
                    route ->
                        then.accept(
                            new PortPath(
                                Gid.read(PathRecord.SGID.in(path)),
                                query.destination(),
                                route,
                                PathRecord.RATE.get(path)))),
        onFailure);
  }

  /** Joins a group that exists, with the bits of a {@link JoinState}. */
  public void join(Gid group, int state, Consumer<Membership> then, Consumer<String> onFailure) {
    join(mad -> writeMember(mad, Mad.SET, group, state), then, onFailure);
  }

  /** Joins a group and, if there is none, creates it on the terms of another, as IPoIB does. */
  public void joinOrCreate(
      Gid group,
      int state,
      Membership model,
      Consumer<Membership> then,
      Consumer<String> onFailure) {
    join(
        mad -> {
          writeMember(mad, Mad.SET, group, state);
          OF_A_NEW_GROUP.forEach(term -> give(mad, term, term.getLong(model.record())));
        },
        then,
        onFailure);
  }

  /** Also succeeds if the port was no member. */
  public void leave(Gid group, int state, Runnable then, Consumer<String> onFailure) {
    queries.ask(mad -> writeMember(mad, Sa.DELETE, group, state), record -> then.run(), onFailure);
  }

  private void join(Consumer<Mad> writer, Consumer<Membership> then, Consumer<String> onFailure) {
    queries.ask(
        writer,
        record ->
            route(
                    address.lid(),
                    McMemberRecord.MLID.get(record),
                    McMemberRecord.SL.get(record),
                    McMemberRecord.P_KEY.get(record),
                    McMemberRecord.MTU.get(record),
                    onFailure)
                .ifPresent(route -> then.accept(new Membership(record, route))),
        onFailure);
  }

  private void writePathQuery(Mad mad, PortPath.Query query) {
    Struct path = start(mad, Mad.GET, PathRecord.TYPE, OF_EVERY_PATH);
    address.gid().write(PathRecord.SGID.in(path));
    query.destination().write(PathRecord.DGID.in(path));
    PathRecord.REVERSIBLE.set(path, 1);
    PathRecord.PATH_COUNT.set(path, 1);
    query.partition().ifPresent(key -> give(mad, PathRecord.P_KEY, address.keyIn(key).orElse(key)));
    query.serviceLevel().ifPresent(level -> give(mad, PathRecord.SL, level));
  }

  private void writeMember(Mad mad, int method, Gid group, int state) {
    Struct record = start(mad, method, McMemberRecord.TYPE, OF_EVERY_MEMBER);
    group.write(McMemberRecord.MGID.in(record));
    address.gid().write(McMemberRecord.PORT_GID.in(record));
    McMemberRecord.JOIN_STATE.set(record, state);
  }

  /** The route that a record describes, or else tells why the port cannot use it. */
  private Optional<AddressVector> route(
      int from,
      int to,
      int serviceLevel,
      int partitionKey,
      int mtuCode,
      Consumer<String> onFailure) {
    OptionalInt key = address.keyIn(partitionKey);
    Optional<Mtu> mtu = PortInfo.mtuOf(mtuCode);
    if (key.isPresent() && mtu.isPresent()) {
      return Optional.of(
          new AddressVector(from, to, serviceLevel, key.getAsInt(), mtu.get().bytes()));
    }
    onFailure.accept(
        key.isEmpty()
            ? "the port lacks the P_Key 0x%04x that the SA gave".formatted(partitionKey)
            : "the SA gave the unknown MTU code " + mtuCode);
    return Optional.empty();
  }

  private static Struct start(Mad mad, int method, RecordType type, List<Component> given) {
    return Sa.data(Sa.request(mad, method, type, Lids.NONE, given.toArray(Component[]::new)));
  }

  private static void give(Mad mad, Component component, long value) {
    component.set(Sa.data(mad), value);
    mad.set(Sa.COMPONENT_MASK, mad.getLong(Sa.COMPONENT_MASK) | Component.mask(component));
  }
}
