package dev.weft.management.takeover;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.qos.ArbitrationEntry;
import dev.weft.management.qos.LaneSettings;
import dev.weft.management.qos.PortKind;
import dev.weft.management.qos.PortTables;
import dev.weft.management.qos.Qos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works back from the tables of working ports to QoS settings, by one port of each kind. */
public final class QosReader {
  private static final int SERVICE_LEVELS = TableBlocks.VL_OF_SL.length();

  /** What has been read of one port. */
  private static final class Tables {
    List<Integer> laneMap = Collections.nCopies(SERVICE_LEVELS, 0);
    final List<ArbitrationEntry> high = new ArrayList<>();
    final List<ArbitrationEntry> low = new ArrayList<>();
  }

  private final SmpClient smp;
  private final Map<PortKind, Tables> tables = new EnumMap<>(PortKind.class);
  private boolean hasFailed;

  private QosReader(SmpClient smp) {
    this.smp = smp;
  }

  /** Gives {@code then} nothing if no link is Active, or a table cannot be read. */
  public static void read(SmpClient smp, Subnet subnet, Consumer<Optional<Qos>> then) {
    List<SubnetPort> active = subnet.linkedPorts().stream().filter(SubnetPort::isActive).toList();
    // The port with the most lanes shows the most of what was asked for.
    Map<PortKind, SubnetPort> models = new EnumMap<>(PortKind.class);
    BinaryOperator<SubnetPort> wider =
        BinaryOperator.maxBy(Comparator.comparingInt(QosReader::lanes));
    Stream.concat(active.stream(), subnet.switches().stream().map(node -> node.port(0)))
        .filter(port -> port.isActive() && port.info().get(PortInfo.VL_CAP) > 0)
        .forEach(port -> models.merge(PortKind.of(port), port, wider));
    QosReader reader = new QosReader(smp);
    smp.forEach(
        models.values(),
        reader::readPort,
        () ->
            then.accept(
                reader.hasFailed || active.isEmpty()
                    ? Optional.empty()
                    : Optional.of(reader.settings(models, active))));
  }

  private void readPort(SubnetPort port) {
    Tables held = new Tables();
    tables.put(PortKind.of(port), held);
    int number = port.node().isSwitch() ? port.number() : 0;
    if (Capability.SL_MAPPING.isIn(port.endPort().info())) {
      // Packets from port 0 have a map of their own, so the input is another cable's port.
      int input = port.node().isSwitch() ? number % port.node().portCount() + 1 : 0;
      get(
          port,
          Attribute.SL_TO_VL_TABLE,
          (input << Byte.SIZE) | number,
          data ->
              held.laneMap =
                  IntStream.range(0, SERVICE_LEVELS)
                      .mapToObj(level -> (int) data.get(TableBlocks.VL_OF_SL, level))
                      .toList());
    }
    PortTables.Room room = PortTables.Room.of(port.info());
    readTurns(port, TableBlocks.LOW_PRIORITY_BLOCK, room.lowTurns(), held.low);
    readTurns(port, TableBlocks.HIGH_PRIORITY_BLOCK, room.highTurns(), held.high);
  }

  private void readTurns(SubnetPort port, int block, int left, List<ArbitrationEntry> turns) {
    if (left <= 0) {
      return;
    }
    int length = TableBlocks.TURNS.length();
    get(
        port,
        Attribute.VL_ARBITRATION_TABLE,
        (block << Short.SIZE) | (port.node().isSwitch() ? port.number() : 0),
        data -> {
          for (int i = 0; i < Math.min(left, length); i++) {
            turns.add(
                new ArbitrationEntry(
                    (int) data.get(TableBlocks.ARBITRATION_VLS, i),
                    (int) data.get(TableBlocks.ARBITRATION_WEIGHTS, i)));
          }
          readTurns(port, block + 1, left - length, turns);
        });
  }

  private void get(SubnetPort port, Attribute attribute, int modifier, Consumer<Struct> then) {
    smp.get(port.route(), attribute, modifier, then, failure -> hasFailed = true);
  }

  /** A kind of port that the subnet lacks gets the settings of the nearest kind. */
  private Qos settings(Map<PortKind, SubnetPort> models, List<SubnetPort> active) {
    Map<PortKind, LaneSettings> byKind = new EnumMap<>(PortKind.class);
    for (PortKind kind : PortKind.values()) {
      PortKind model = models.containsKey(kind) ? kind : models.keySet().iterator().next();
      SubnetPort port = requireNonNull(models.get(model));
      Tables held = requireNonNull(tables.get(model));
      int limit = port.info().get(PortInfo.VL_HIGH_LIMIT);
      byKind.put(kind, new LaneSettings(held.laneMap, held.high, held.low, limit, lanes(port)));
    }
    Qos.Lifetimes usual = Qos.Lifetimes.DEFAULT;
    return new Qos(
        byKind,
        new Qos.Lifetimes(
            lifetime(active, true).orElse(usual.towardsSwitch()),
            lifetime(active, false).orElse(usual.towardsHost())));
  }

  private static Optional<Integer> lifetime(List<SubnetPort> active, boolean isTowardsSwitch) {
    List<SubnetPort> ports =
        active.stream()
            .filter(port -> port.node().isSwitch())
            .filter(port -> port.farEnd().node().isSwitch() == isTowardsSwitch)
            .toList();
    return ports.isEmpty()
        ? Optional.empty()
        : Optional.of((int) PortDefaults.commonest(PortInfo.HEAD_OF_QUEUE_LIFE, ports));
  }

  private static int lanes(SubnetPort port) {
    return PortTables.Room.of(port.info()).lanes();
  }
}
