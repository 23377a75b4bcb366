package dev.weft.session.analysis.check;

import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Everything that the checks need of a subnet, read with Gets alone. The maps are for look-up, and
 * have no order.
 *
 * @param tables in the order of the subnet's switches
 * @param looseEnds ports that are up, yet lead to no node of the subnet, each with the NodeInfo
 *     beyond it if that was given
 * @param managers the state of each manager that answered
 * @param keys the P_Keys of hosts' and masters' ports; only the first block, if that shows that all
 *     can talk
 * @param enforcedKeys the P_Keys of the switch ports that enforce partitions
 * @param errors the error counters that are not 0
 */
public record Inspection(
    Subnet subnet,
    List<SwitchTables> tables,
    Map<SubnetPort, Optional<Struct>> looseEnds,
    Map<SubnetPort, SmState> managers,
    Map<SubnetPort, int[]> keys,
    Map<SubnetPort, int[]> enforcedKeys,
    Map<SubnetPort, Map<Counter, Long>> errors,
    List<SubnetNode> adaptiveSwitches,
    List<Gap> gaps) {
  /** Something that could not be read of some nodes. */
  public record Gap(String what, List<SubnetNode> nodes) {
    String describe(SiteKnowledge site) {
      return what + " " + Words.some(nodes.stream().map(site::name).distinct().sorted().toList());
    }
  }

  /** Gives {@code then} nothing if the local port is silent. */
  public static void take(SmpClient smp, Progress progress, Consumer<Optional<Inspection>> then) {
    // What discovery complains of is looked at again, to tell one cause from another.
    Discovery.run(
        smp,
        progress,
        problem -> {},
        found ->
            found.ifPresentOrElse(
                subnet ->
                    new Inspector(smp, progress, subnet)
                        .run(inspection -> then.accept(Optional.of(inspection))),
                () -> then.accept(Optional.empty())));
  }

  List<SubnetPort> masters() {
    return subnet.endPorts().stream().filter(port -> managers.get(port) == SmState.MASTER).toList();
  }
}
