package dev.weft.session.analysis.check;

import dev.weft.management.discovery.AdaptiveRouting;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads an {@link Inspection} of a discovered subnet, one stage after another. */
final class Inspector {
  private final SmpClient smp;
  private final Progress progress;
  private final Subnet subnet;
  private final Map<SubnetPort, Optional<Struct>> looseEnds = new HashMap<>();
  private final Map<SubnetPort, SmState> managers = new HashMap<>();
  private final Map<SubnetPort, int[]> keys = new HashMap<>();
  private final Map<SubnetPort, int[]> enforcedKeys = new HashMap<>();
  private final Map<String, List<SubnetNode>> gaps = new TreeMap<>();

  Inspector(SmpClient smp, Progress progress, Subnet subnet) {
    this.smp = smp;
    this.progress = progress;
    this.subnet = subnet;
  }

  void run(Consumer<Inspection> then) {
    List<SubnetPort> exits =
        subnet.endPorts().stream().flatMap(port -> port.exits().stream()).toList();
    smp.forEach(
        exits,
        this::lookBeyond,
        () ->
            smp.forEach(
                subnet.endPorts(),
                this::askManager,
                () -> readKeys(() -> readEnforcedKeys(() -> readTablesAndCounters(then)))));
  }

  private void lookBeyond(SubnetPort port) {
    if (!port.hasBeenRead()) {
      miss("some ports of", port.node());
    } else if (port.peer() == null && port.state() != PortState.DOWN) {
      if (port.route().canExtend()) {
        smp.get(
            port.route().then(port.number()),
            Attribute.NODE_INFO,
            0,
            info -> looseEnds.put(port, Optional.of(info.copy())),
            failure -> looseEnds.put(port, Optional.empty()));
      } else {
        miss(
            "what lies past the " + Smp.MAX_HOPS + " hops of a directed route, beyond",
            port.node());
      }
    }
  }

  private void askManager(SubnetPort port) {
    if (port.hostsSm()) {
      smp.get(
          port.route(),
          Attribute.SM_INFO,
          0,
          info -> managers.put(port, SmState.of(info)),
          failure -> miss("the subnet manager on", port.node()));
    }
  }

  /** Most fabrics have no partitions, and the first block of each table is enough to show it. */
  private void readKeys(Runnable then) {
    List<SubnetPort> ports =
        subnet.endPorts().stream()
            .filter(port -> Ports.isHost(port.node()) || managers.get(port) == SmState.MASTER)
            .toList();
    readKeys(
        ports,
        1,
        keys,
        () -> {
          boolean isOpen = keys.values().stream().allMatch(KeyTable::hasFullDefault);
          readKeys(isOpen ? List.of() : ports, KeyTable.ALL_BLOCKS, keys, then);
        });
  }

  private void readEnforcedKeys(Runnable then) {
    readKeys(
        subnet.linkedPorts().stream()
            .filter(port -> Ports.enforces(port, true) || Ports.enforces(port, false))
            .toList(),
        KeyTable.ALL_BLOCKS,
        enforcedKeys,
        then);
  }

  private void readKeys(
      List<SubnetPort> ports, int blocks, Map<SubnetPort, int[]> into, Runnable then) {
    smp.forEach(
        ports,
        progress.counting(
            "Reading P_Keys",
            ports.size(),
            port ->
                KeyTable.read(
                    smp,
                    port,
                    blocks,
                    held -> into.put(port, held),
                    failure -> {
                      into.remove(port);
                      miss("the P_Keys of", port.node());
                    })),
        then);
  }

  private void readTablesAndCounters(Consumer<Inspection> then) {
    SwitchTables.read(
        smp,
        subnet,
        SwitchTables.Kinds.UNICAST,
        progress,
        problem -> {},
        tables -> {
          tables.stream()
              .filter(table -> !table.isUnicastComplete())
              .forEach(table -> miss("the routes of", table.node()));
          CounterReader.read(
              smp,
              subnet,
              keys,
              progress,
              node -> miss("the counters of", node),
              errors -> finish(tables, errors, then));
        });
  }

  private void finish(
      List<SwitchTables> tables,
      Map<SubnetPort, Map<Counter, Long>> errors,
      Consumer<Inspection> then) {
    List<Inspection.Gap> unread =
        gaps.entrySet().stream()
            .map(gap -> new Inspection.Gap(gap.getKey(), gap.getValue()))
            .toList();
    AdaptiveRouting.findSwitches(
        smp,
        subnet,
        adaptive ->
            then.accept(
                new Inspection(
                    subnet,
                    tables,
                    looseEnds,
                    managers,
                    keys,
                    enforcedKeys,
                    errors,
                    adaptive,
                    unread)));
  }

  private void miss(String what, SubnetNode node) {
    gaps.computeIfAbsent(what, unseen -> new ArrayList<>()).add(node);
  }
}
