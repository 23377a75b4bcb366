package dev.weft.management.sm;

import dev.weft.management.discovery.PKeyTableReader;
import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.partition.PKeyAssignment;
import dev.weft.management.partition.PKeyLayout;
import dev.weft.management.partition.Partitions;
import dev.weft.management.sa.SubnetView;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The stage that gives each end port its P_Keys, and makes the switch port before it enforce them,
 * since a host cannot be trusted to. It comes before arming, so no new link carries data until
 * then.
 */
final class PartitionSetup {
  private final SweepContext sweep;
  private final PortTableCache<char[]> known;
  private final Map<SubnetPort, List<Integer>> keys = new HashMap<>();

  /** End ports that a name in the file may stand for, but whose nodes did not tell theirs. */
  private final Set<SubnetPort> nameless = new HashSet<>();

  private PartitionSetup(SweepContext sweep) {
    this.sweep = sweep;
    known = sweep.master().keyTables();
  }

  static void run(SweepContext sweep, Consumer<SubnetView.Membership> then) {
    if (sweep.settings().policy().partitions().isEmpty()) {
      PKeyRestoration.run(sweep, then);
    } else {
      new PartitionSetup(sweep).start(then);
    }
  }

  /** Makes a switch port pass only these P_Keys. {@code onDone} runs unless a request fails. */
  static void guard(
      SweepContext sweep,
      PortTableCache<char[]> known,
      SubnetPort port,
      List<Integer> keys,
      Runnable onDone) {
    int room = port.keyCapacity();
    if (room >= keys.size()) {
      Runnable enforce =
          () -> {
            enforce(sweep, port, true);
            onDone.run();
          };
      new PKeyTableWriter(sweep, known, port, held -> PKeyLayout.arrange(held, keys), enforce)
          .start();
      return;
    }
    if (room > 0) {
      sweep.report(
          port,
          "it does not enforce partitions: it has room for " + room + " P_Keys, and ",
          port.farEnd().id(),
          " has " + keys.size());
      enforce(sweep, port, false);
    }
    onDone.run();
  }

  private void start(Consumer<SubnetView.Membership> then) {
    Subnet subnet = sweep.subnet();
    Partitions partitions = sweep.settings().policy().partitions();
    PKeyAssignment assignment = new PKeyAssignment(partitions, subnet, sweep.problems());
    subnet.endPorts().forEach(port -> keys.put(port, thoseThatFit(port, assignment.keysOf(port))));
    List<SubnetPort> ports =
        Stream.concat(
                subnet.endPorts().stream(),
                subnet.linkedPorts().stream().filter(port -> !port.isEndPort()))
            .toList();
    sweep.forEach(
        "Reading P_Keys",
        partitions.haveNames()
            ? subnet.endPorts().stream().filter(port -> !port.node().isDescribed()).toList()
            : List.of(),
        this::keepAsItIs,
        () -> sweep.forEach("Partitioning", ports, this::setUp, () -> then.accept(this::keysOf)));
  }

  /** One lost NodeDescription must not take a running host out of its partitions. */
  private void keepAsItIs(SubnetPort port) {
    sweep.reportFailure(
        port,
        "its description is unknown, so partitions cannot name it",
        new Recheck(port.route(), Attribute.NODE_DESCRIPTION, 0, null, answer -> true));
    if (port.isActive() && !port.equals(sweep.subnet().localPort())) {
      nameless.add(port);
      PKeyTableReader.read(
          sweep.smp(), port, held -> keys.put(port, PKeyTableReader.keysIn(held)), failure -> {});
    }
  }

  private List<Integer> thoseThatFit(SubnetPort endPort, List<Integer> wanted) {
    int room = Math.max(1, endPort.keyCapacity());
    if (wanted.size() <= room) {
      return wanted;
    }
    sweep.report(
        endPort,
        "it is in %d partitions but has room for %d P_Keys, so those from 0x%04x up are left out"
            .formatted(wanted.size(), room, PartitionKeys.partition(wanted.get(room))));
    return wanted.subList(0, room);
  }

  private void setUp(SubnetPort port) {
    SubnetPort endPort = port.isEndPort() ? port : port.farEnd();
    if (port.keyCapacity() == 0 || nameless.contains(endPort)) {
      return;
    }
    if (port.isEndPort()) {
      InheritedPKeys earlier = sweep.inheritance().keys();
      UnaryOperator<char[]> arrange =
          held -> PKeyLayout.arrange(earlier.beforeReset(port, held), keysOf(port));
      new PKeyTableWriter(sweep, known, port, arrange, () -> {}).start();
    } else if (endPort.node().isSwitch()) {
      enforce(sweep, port, false);
    } else {
      guard(sweep, known, port, keysOf(endPort), () -> {});
    }
  }

  private static void enforce(SweepContext sweep, SubnetPort port, boolean isOn) {
    Struct abilities = port.node().switchInfo();
    int inbound = isOn ? abilities.get(SwitchInfo.INBOUND_ENFORCEMENT_CAP) : 0;
    int outbound = isOn ? abilities.get(SwitchInfo.OUTBOUND_ENFORCEMENT_CAP) : 0;
    new PortWriter(sweep, port)
        .want(PortInfo.ENFORCE_PARTITIONS_INBOUND, inbound)
        .want(PortInfo.ENFORCE_PARTITIONS_OUTBOUND, outbound)
        .send();
  }

  private List<Integer> keysOf(SubnetPort endPort) {
    return keys.getOrDefault(endPort, List.of());
  }
}
