package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.qos.LaneSettings;
import dev.weft.management.qos.PortTables;
import dev.weft.management.qos.Qos;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** The stage that writes SL-to-VL maps and arbitration tables, before new links are armed. */
final class QosSetup {
  private record Model(LaneSettings wanted, PortTables.Room room) {}

  private final SweepContext sweep;
  private final Qos qos;

  private final QosWriter.ReadFirst readFirst;
  private final Map<Model, PortTables> fitted = new HashMap<>();

  private QosSetup(SweepContext sweep, Qos qos, QosWriter.ReadFirst readFirst) {
    this.sweep = sweep;
    this.qos = qos;
    this.readFirst = readFirst;
  }

  static void run(SweepContext sweep, QosWriter.ReadFirst readFirst, Runnable then) {
    Optional<Qos> qos = sweep.inheritance().qosOfNewLinks();
    if (qos.isEmpty()) {
      then.run();
      return;
    }
    boolean isStated = sweep.settings().policy().qos().isPresent();
    sweep.forEach(
        "Setting up QoS",
        PortActivation.dataPorts(sweep.subnet())
            .filter(port -> isStated || port.state() == PortState.INIT)
            .toList(),
        new QosSetup(sweep, qos.get(), readFirst)::setUp,
        then);
  }

  /** Passes on the fields of a port's PortInfo that the settings decide, or their defaults. */
  static void limits(Optional<Qos> qos, SubnetPort port, ObjLongConsumer<Field> setter) {
    if (qos.isPresent() && port.info().get(PortInfo.VL_CAP) > 1) {
      setter.accept(PortInfo.VL_HIGH_LIMIT, qos.get().at(port).highLimit());
    }
    SubnetPort peer = port.peer();
    if (peer != null && port.node().isSwitch()) {
      Qos.Lifetimes lifetimes = qos.map(Qos::lifetimes).orElse(Qos.Lifetimes.DEFAULT);
      setter.accept(
          PortInfo.HEAD_OF_QUEUE_LIFE,
          peer.node().isSwitch() ? lifetimes.towardsSwitch() : lifetimes.towardsHost());
    }
  }

  private void setUp(SubnetPort port) {
    PortTables tables =
        fitted.computeIfAbsent(
            new Model(qos.at(port), PortTables.Room.of(port.info())), model -> fit(model, port));
    PortTableCache<PortTables> known = sweep.master().qosTables();
    if (!known.of(port).equals(Optional.of(tables))) {
      new QosWriter(sweep, port, tables, readFirst, () -> known.remember(port, tables)).start();
    }
    // A port in Init gets its limits with the Set that arms it.
    if (port.state() != PortState.INIT) {
      PortWriter writer = new PortWriter(sweep, port);
      limits(Optional.of(qos), port, writer::want);
      writer.send();
    }
  }

  private PortTables fit(Model model, SubnetPort firstOfItsKind) {
    PortTables tables = PortTables.fit(model.wanted, model.room);
    tables.shortfall().ifPresent(shortfall -> sweep.report(firstOfItsKind, shortfall));
    return tables;
  }
}
