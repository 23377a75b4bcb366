package dev.weft.cli.hardware;

import dev.weft.check.CounterReader;
import dev.weft.check.KeyTable;
import dev.weft.discovery.Progress;
import dev.weft.discovery.SmpClient;
import dev.weft.discovery.Subnet;
import dev.weft.discovery.SubnetNode;
import dev.weft.discovery.SubnetPort;
import dev.weft.discovery.SwitchTables;
import dev.weft.mad.Clock;
import dev.weft.mad.MadPort;
import dev.weft.mad.PartitionKeys;
import dev.weft.mad.perf.Counter;
import dev.weft.mad.smp.Capability;
import dev.weft.sm.Program;
import dev.weft.sm.SmSettings;
import dev.weft.srp.Sighting;
import dev.weft.srp.Target;
import dev.weft.srp.TargetSearch;
import dev.weft.topology.NodeKind;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads what a discovered subnet holds beyond its cabling, with Gets and queries alone. */
final class SiteReading {
  final Subnet subnet;
  final Map<SubnetPort, int[]> keys = new HashMap<>();
  List<SwitchTables> tables = List.of();
  Map<SubnetPort, Map<Counter, Long>> errors = Map.of();
  Sighting sighting = Sighting.NOTHING;

  /** By what it was that could not be read of them. */
  final Map<String, Set<SubnetNode>> unread = new TreeMap<>();

  private SiteReading(Subnet subnet) {
    this.subnet = subnet;
  }

  static Program<SiteReading> of(Subnet subnet, SmSettings settings) {
    return (port, clock, observer, done) -> {
      SiteReading reading = new SiteReading(subnet);
      SmpClient smp = settings.smpClient(port, clock);
      Runnable finish = () -> done.accept(reading);
      reading.readKeys(
          smp,
          observer,
          () ->
              reading.readTablesAndCounters(
                  smp, observer, () -> reading.findTargets(port, clock, finish)));
    };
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
    SwitchTables.readUnicast(
        smp,
        subnet,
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
    List<Integer> ownKeys =
        IntStream.of(keys.getOrDefault(subnet.localPort(), new int[] {PartitionKeys.DEFAULT}))
            .boxed()
            .toList();
    TargetSearch.run(
        port,
        clock,
        subnet.localPort().setting(ownKeys),
        seen -> {
          sighting = seen;
          Set<Long> answered =
              seen.targets().stream().map(Target::portGuid).collect(Collectors.toSet());
          offering.stream()
              .filter(end -> !answered.contains(end.guid()))
              .forEach(end -> miss("SRP targets", end.node()));
          then.run();
        });
  }

  private void miss(String what, SubnetNode node) {
    unread.computeIfAbsent(what, unseen -> new LinkedHashSet<>()).add(node);
  }
}
