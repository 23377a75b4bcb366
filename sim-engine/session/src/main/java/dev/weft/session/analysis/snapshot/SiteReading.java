package dev.weft.session.analysis.snapshot;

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
import dev.weft.management.mad.sa.Questions;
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
import dev.weft.session.analysis.check.KeyTable;
import dev.weft.topology.NodeKind;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads what a discovered subnet holds beyond its cabling, with Gets and queries alone. */
public final class SiteReading {
  final Subnet subnet;
  final Map<SubnetPort, int[]> keys = new HashMap<>();
  List<SwitchTables> tables = List.of();
  Map<SubnetPort, Map<Counter, Long>> errors = Map.of();
  Optional<SaState> sa = Optional.empty();
  Optional<Qos> qos = Optional.empty();
  TargetSearchResult sighting = TargetSearchResult.NOTHING;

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
      Runnable findTargets =
          () -> reading.findTargets(shared.open(), clock, () -> done.accept(reading));
      Runnable askSa =
          () -> reading.askSa(new Questions(shared.open(), clock), settings, smp, findTargets);
      reading.readKeys(smp, observer, () -> reading.readTablesAndCounters(smp, observer, askSa));
    };
  }

  /** Every port has QoS tables, and only the SA can tell whether anybody has set them. */
  private void askSa(Questions questions, SmSettings settings, SmpClient smp, Runnable then) {
    if (!SaReader.canAsk(subnet)) {
      then.run();
      return;
    }
    SaReader.read(
        questions,
        settings.keys().smKey(),
        subnet,
        this::keysOf,
        state -> {
          sa = state;
          if (state.filter(SaState::hasQos).isEmpty()) {
            then.run();
            return;
          }
          QosReader.read(
              smp,
              subnet,
              read -> {
                qos = read;
                then.run();
              });
        });
  }

  private void readKeys(SmpClient smp, Progress progress, Runnable then) {
    List<SubnetPort> ports = subnet.endPorts();
    smp.forEach(
        ports,
        progress.counting(
            "Reading P_Keys",
            ports.size(),
            port ->
                KeyTable.readWhole(
                    smp,
                    port,
                    held -> keys.put(port, held),
                    failure -> miss("P_Keys", port.node()))),
        then);
  }

  private void readTablesAndCounters(SmpClient smp, Progress progress, Runnable then) {
    SwitchTables.read(
        smp,
        subnet,
        SwitchTables.Kinds.UNICAST,
        progress,
        problem -> {},
        read -> {
          tables = read.stream().filter(SwitchTables::isUnicastComplete).toList();
          read.stream()
              .filter(table -> !table.isUnicastComplete())
              .forEach(table -> miss("table", table.node()));
          CounterReader.read(
              smp,
              subnet,
              keys,
              progress,
              node -> miss("counters", node),
              counted -> {
                errors = counted;
                then.run();
              });
        });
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
          sighting = seen;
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
