package dev.weft.session.analysis.check;

import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Lids;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the error counters of ports. It clears none. */
public final class CounterReader {
  /** With no route or partition to the agents, every question would wait out its retries. */
  private static final int SILENCES_TO_GIVE_UP = 32;

  private final SmpClient smp;
  private final Map<SubnetPort, int[]> keys;
  private final Map<SubnetPort, Map<Counter, Long>> errors;
  private final Consumer<SubnetNode> onUnread;
  private int[] localKeys = {};
  private int silencesInARow;

  /**
   * @param keys the P_Keys of end ports. Any other port is asked in the default partition.
   * @param errors gets the counters that are not 0
   */
  public CounterReader(
      SmpClient smp,
      Map<SubnetPort, int[]> keys,
      Map<SubnetPort, Map<Counter, Long>> errors,
      Consumer<SubnetNode> onUnread) {
    this.smp = smp;
    this.keys = keys;
    this.errors = errors;
    this.onUnread = onUnread;
  }

  public void read(Subnet subnet, Progress progress, Runnable then) {
    Runnable readAll = () -> readAll(subnet, progress, then);
    Consumer<int[]> onKeys = AsyncSteps.keep(held -> localKeys = held, readAll);
    PKeyTables.readWhole(smp, subnet.localPort(), onKeys, failure -> readAll.run());
  }

  private void readAll(Subnet subnet, Progress progress, Runnable then) {
    // These MADs travel as data, so they need LIDs and Active links.
    List<SubnetPort> agents =
        subnet.localPort().state() != PortState.ACTIVE
            ? List.of()
            : subnet.endPorts().stream()
                .filter(port -> port.isActive() && Lids.isUnicast(port.lid()))
                .toList();
    smp.forEach(
        agents, progress.counting("Reading counters", agents.size(), this::readAgent), then);
  }

  /** A switch's ports are read one by one only if their sum shows errors. */
  private void readAgent(SubnetPort agent) {
    if (!agent.node().isSwitch()) {
      readPort(agent);
      return;
    }
    Consumer<Struct> onSums =
        sums -> {
          if (!errorsIn(sums).isEmpty()) {
            agent.node().physicalPorts().forEach(this::readPort);
          }
        };
    get(
        agent,
        ClassPortInfo.ATTRIBUTE,
        0,
        info -> {
          if (info.has(ClassPortInfo.CAPABILITIES, Perf.HAS_ALL_PORTS)) {
            get(agent, Perf.PORT_COUNTERS, Perf.ALL_PORTS, onSums);
          } else {
            readLinkedPorts(agent.node());
          }
        });
  }

  private void readLinkedPorts(SubnetNode node) {
    node.physicalPorts().stream().filter(port -> port.peer() != null).forEach(this::readPort);
  }

  private void readPort(SubnetPort port) {
    get(
        port,
        Perf.PORT_COUNTERS,
        port.number(),
        data -> {
          Map<Counter, Long> found = errorsIn(data);
          store(port, found);
          if (found.entrySet().stream().anyMatch(CounterReader::isStuck)) {
            readWide(port, found);
          }
        });
  }

  private static boolean isStuck(Map.Entry<Counter, Long> count) {
    return count.getValue() == count.getKey().narrow().orElseThrow().field().max();
  }

  /** PortCountersExtended goes on counting, on devices that have the errors in it. */
  private void readWide(SubnetPort port, Map<Counter, Long> found) {
    Consumer<Struct> raise =
        wide ->
            found.replaceAll(
                (counter, narrow) -> Math.max(narrow, wide.getLong(counter.wide().field())));
    get(
        port,
        ClassPortInfo.ATTRIBUTE,
        0,
        info -> {
          if (info.has(ClassPortInfo.CAPABILITIES_2, Perf.HAS_EXTENDED_ERRORS)) {
            get(port, Perf.PORT_COUNTERS_EXTENDED, port.number(), raise);
          }
        });
  }

  private void store(SubnetPort port, Map<Counter, Long> found) {
    if (!found.isEmpty()) {
      errors.put(port, found);
    }
  }

  private static Map<Counter, Long> errorsIn(Struct portCounters) {
    Map<Counter, Long> found = new EnumMap<>(Counter.class);
    for (Counter counter : ErrorCounters.THRESHOLDS.keySet()) {
      long value = portCounters.getLong(counter.narrow().orElseThrow().field());
      if (value != 0) {
        found.put(counter, value);
      }
    }
    return found;
  }

  private int indexFor(SubnetPort port) {
    int[] held = keys.getOrDefault(port.endPort(), new int[] {PartitionKeys.DEFAULT});
    return PKeyTables.indexFor(localKeys, held);
  }

  private void get(SubnetPort agent, int attribute, int portSelect, Consumer<Struct> onValue) {
    if (silencesInARow >= SILENCES_TO_GIVE_UP) {
      onUnread.accept(agent.node());
      return;
    }
    Request request =
        new Request() {
          @Override
          public void write(Mad mad) {
            Perf.request(mad, Mad.GET, attribute, agent.lid(), portSelect)
                .service(ServiceAddress.DEFAULT.inPartition(indexFor(agent)));
          }

          @Override
          public void onResponse(Mad response) {
            silencesInARow = 0;
            if (response.get(Mad.STATUS) == MadStatus.OK) {
              onValue.accept(Perf.data(response));
            } else {
              onUnread.accept(agent.node());
            }
          }

          @Override
          public void onTimeout() {
            silencesInARow++;
            onUnread.accept(agent.node());
          }
        };
    smp.transactions().submit(request);
  }
}
