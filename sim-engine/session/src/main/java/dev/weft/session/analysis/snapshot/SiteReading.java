package dev.weft.session.analysis.snapshot;

import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.SharedPort;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.sa.SaQueryBatch;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.qos.Qos;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.srp.SrpTarget;
import dev.weft.management.srp.TargetSearch;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.management.takeover.QosReader;
import dev.weft.management.takeover.SaReader;
import dev.weft.management.takeover.SaState;
import dev.weft.session.analysis.check.CounterReader;
import dev.weft.session.analysis.check.FirmwareReader;
import dev.weft.session.analysis.check.PKeyTables;
import dev.weft.topology.Firmware;
import dev.weft.topology.NodeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads what a discovered subnet holds beyond its cabling, with Gets and queries alone. */
public final class SiteReading {
  final Subnet subnet;
  final Map<SubnetPort, int[]> keys = new HashMap<>();
  final List<SwitchTables> tables = new ArrayList<>();
  final Map<SubnetPort, Map<Counter, Long>> errors = new HashMap<>();
  final Map<SubnetNode, Firmware> firmware = new HashMap<>();
  Optional<SaState> sa = Optional.empty();
  Optional<Qos> qos = Optional.empty();
  TargetSearchResult targets = TargetSearchResult.NOTHING;

  /** By what it was that could not be read of them. */
  final Map<String, Set<SubnetNode>> unread = new TreeMap<>();

  private SiteReading(Subnet subnet) {
    this.subnet = subnet;
  }

  public static ManagementProgram<SiteReading> of(Subnet subnet, SmSettings settings) {
    return (port, clock, observer, done) -> {
      SiteReading reading = new SiteReading(subnet);
      SharedPort shared = new SharedPort(port);
      SmpClient smp = settings.smpClient(shared.open(), clock);
      CounterReader counters =
          new CounterReader(
              smp, reading.keys, reading.errors, node -> reading.miss("counters", node));
      AsyncSteps.run(
          List.of(
              next -> reading.readKeys(smp, observer, next),
              next -> reading.readTables(smp, observer, next),
              next -> counters.read(subnet, observer, next),
              next -> reading.readFirmware(smp, next),
              next -> reading.askSa(new SaQueryBatch(shared.open(), clock), settings, next),
              next -> reading.readQos(smp, next),
              next -> reading.findTargets(shared.open(), clock, next)),
          () -> done.accept(reading));
    };
  }

  private void readKeys(SmpClient smp, Progress progress, Runnable then) {
    List<SubnetPort> ports = subnet.endPorts();
    Consumer<SubnetPort> read =
        port ->
            PKeyTables.readWhole(
                smp, port, held -> keys.put(port, held), failure -> miss("P_Keys", port.node()));
    smp.forEach(ports, progress.counting("Reading P_Keys", ports.size(), read), then);
  }

  private void readTables(SmpClient smp, Progress progress, Runnable then) {
    Consumer<List<SwitchTables>> store =
        read -> read.stream().filter(SwitchTables::isUnicastComplete).forEach(tables::add);
    SwitchTables.readLfts(
        smp, subnet, progress, node -> miss("table", node), AsyncSteps.keep(store, then));
  }

  private void readFirmware(SmpClient smp, Runnable then) {
    new FirmwareReader(smp, keys, firmware, node -> miss("firmware", node))
        .read(subnet, unread.getOrDefault("counters", Set.of()), then);
  }

  private void askSa(SaQueryBatch questions, SmSettings settings, Runnable then) {
    if (SaReader.canAsk(subnet)) {
      long smKey = settings.keys().smKey();
      SaReader.read(
          questions, smKey, subnet, this::keysOf, AsyncSteps.keep(state -> sa = state, then));
    } else {
      then.run();
    }
  }

  /** Every port has QoS tables, and only the SA can tell whether anybody has set them. */
  private void readQos(SmpClient smp, Runnable then) {
    if (sa.filter(SaState::hasQos).isPresent()) {
      QosReader.read(smp, subnet, AsyncSteps.keep(read -> qos = read, then));
    } else {
      then.run();
    }
  }

  /** The SA is spared the question where no port says that it has storage. */
  private void findTargets(MadPort port, Clock clock, Runnable then) {
    List<SubnetPort> offering =
        subnet.endPorts().stream()
            .filter(
                end ->
                    end.node().kind() == NodeKind.CA
                        && Capability.DEVICE_MANAGEMENT.isIn(end.info()))
            .toList();
    if (offering.isEmpty()) {
      then.run();
      return;
    }
    TargetSearch.run(
        port,
        clock,
        subnet.localPort().setting(keysOf(subnet.localPort())),
        seen -> {
          targets = seen;
          Set<Long> answered =
              seen.targets().stream().map(SrpTarget::portGuid).collect(Collectors.toSet());
          offering.stream()
              .filter(end -> !answered.contains(end.guid()))
              .forEach(end -> miss("SRP targets", end.node()));
          then.run();
        });
  }

  private List<Integer> keysOf(SubnetPort port) {
    return IntStream.of(keys.getOrDefault(port, new int[] {PartitionKeys.DEFAULT}))
        .boxed()
        .toList();
  }

  private void miss(String what, SubnetNode node) {
    unread.computeIfAbsent(what, unseen -> new LinkedHashSet<>()).add(node);
  }
}
