package dev.weft.management.sm;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.FieldSet;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes some fields of a port's PortInfo and leaves the rest as they are. */
final class PortWriter {
  /** Written as 0 these mean "no change"; written back as read, some would be refused. */
  private static final FieldSet ZERO_UNLESS_WANTED =
      FieldSet.of(
          PortInfo.STATE,
          PortInfo.PHYSICAL_STATE,
          PortInfo.LINK_DOWN_DEFAULT,
          PortInfo.WIDTH_ENABLED,
          PortInfo.SPEED_ENABLED,
          PortInfo.SPEED_EXT_ENABLED,
          PortInfo.SPEED_EXT2_ENABLED,
          PortInfo.CLIENT_REREGISTER);

  private final SweepContext sweep;
  private final SubnetPort port;
  private final Struct wanted;
  private final List<Field> changed = new ArrayList<>(2);

  /** Only a dry run lists these. */
  private final List<Field> preferred = new ArrayList<>();

  private @Nullable Runnable onSignalled;

  PortWriter(SweepContext sweep, SubnetPort port) {
    this.sweep = sweep;
    this.port = port;
    wanted = unchanged(port);
  }

  /** The PortInfo whose Set would change nothing. */
  static Struct unchanged(SubnetPort port) {
    return port.info().copy().clear(ZERO_UNLESS_WANTED);
  }

  PortWriter want(Field field, long value) {
    if (port.info().getLong(field) != value) {
      wanted.set(field, value);
      changed.add(field);
    }
    return this;
  }

  /** A value that goes along with other changes, but is not worth a Set or a check of its own. */
  PortWriter prefer(Field field, long value) {
    wanted.set(field, value);
    if (sweep.dryRun() != null) {
      preferred.add(field);
    }
    return this;
  }

  /**
   * A bit that is worth a Set, but that the port acts on and does not keep. Only the Set's answer
   * shows that it arrived.
   */
  void signal(Field field, Runnable onArrival) {
    wanted.set(field, 1);
    onSignalled = onArrival;
  }

  /** Sends a Set, unless the port holds everything wanted already. */
  void send() {
    if (onSignalled == null && changed.isEmpty()) {
      return;
    }
    List<Field> fields =
        preferred.isEmpty()
            ? changed
            : Stream.concat(changed.stream(), preferred.stream()).toList();
    sweep.setFields(port, Attribute.PORT_INFO, fields, wanted, this::onAccepted, this::check);
  }

  /** A port that has just been given a new key may hide it in its answer. */
  private void onAccepted(Struct portInfo) {
    portInfo.copyField(PortInfo.M_KEY, wanted);
    port.update(portInfo.set(PortInfo.CLIENT_REREGISTER, 0));
    if (onSignalled != null) {
      onSignalled.run();
    }
  }

  /** If only the answer to a Set was lost, its retry is refused although the Set took effect. */
  private void check(SmpClient.Failure failure) {
    DirectedRoute route =
        changed.contains(PortInfo.M_KEY)
            ? port.route().withKey(wanted.getLong(PortInfo.M_KEY))
            : port.route();
    Consumer<Struct> compare =
        held -> {
          port.update(held);
          if (onSignalled != null
              || changed.stream().anyMatch(field -> held.getLong(field) != wanted.getLong(field))) {
            sweep.reportFailure(port, failure + "; the port is " + port.state(), failure.request());
          }
        };
    Consumer<SmpClient.Failure> giveUp =
        again -> sweep.reportFailure(port, failure, failure.request());
    sweep.smp().get(route, Attribute.PORT_INFO, port.modifier(), compare, giveUp);
  }
}
