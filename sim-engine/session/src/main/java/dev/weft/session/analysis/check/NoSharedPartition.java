package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.BreadthFirst;
import dev.weft.management.mad.PartitionKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hosts fall into groups that no partition joins. Tenants that meet at a shared server are one
 * group. That all can reach a manager by the default partition joins nothing.
 */
final class NoSharedPartition implements FindingRule {
  @Override
  public void run(CheckContext check) {
    if (check.inspection.isOpen()) {
      return;
    }
    List<List<SubnetPort>> groups = groups(check);
    if (groups.size() < 2) {
      return;
    }
    groups.sort(Comparator.comparingInt(group -> -group.size()));
    for (List<SubnetPort> group : groups) {
      if (group.size() == 1) {
        SubnetPort host = group.get(0);
        String keys = PKeyTables.describe(requireNonNull(check.inspection.keys.get(host)));
        String cause = check.name(host) + " can talk to no other host: it has " + keys;
        check.warning(FindingKind.NO_SHARED_PARTITION, group, cause);
      } else if (!group.equals(groups.get(0))) {
        String cause =
            check.names(group)
                + " share no partition with any other host, such as "
                + check.name(groups.get(0).get(0));
        check.report(FindingKind.NO_SHARED_PARTITION, Severity.INFO, group, cause);
      }
    }
  }

  private static List<List<SubnetPort>> groups(CheckContext check) {
    Map<SubnetPort, int[]> keys = new LinkedHashMap<>();
    Map<Integer, List<SubnetPort>> holders = new HashMap<>();
    for (SubnetPort port : check.subnet.endPorts()) {
      int[] held = check.inspection.keys.get(port);
      if (held != null && PortFacts.isActive(port)) {
        boolean isManager = port.hostsSm() || check.site.plansManagerOn(port);
        int[] own =
            IntStream.of(held)
                .filter(key -> !isManager || (key | PartitionKeys.FULL) != PartitionKeys.DEFAULT)
                .toArray();
        if (!isManager || own.length > 0) {
          keys.put(port, own);
        }
        IntStream.of(own)
            .forEach(key -> holders.computeIfAbsent(key, unseen -> new ArrayList<>()).add(port));
      }
    }
    return BreadthFirst.parts(
        keys.keySet(),
        port ->
            IntStream.of(requireNonNull(keys.get(port)))
                .boxed()
                .flatMap(key -> takePartners(key, holders)));
  }

  /** Removes and returns the ports that this key can talk to, so each list is visited once. */
  private static Stream<SubnetPort> takePartners(int key, Map<Integer, List<SubnetPort>> holders) {
    return IntStream.of(key | PartitionKeys.FULL, PartitionKeys.partition(key))
        .filter(other -> PartitionKeys.canTalk(key, other))
        .boxed()
        .flatMap(other -> Stream.ofNullable(holders.remove(other)))
        .flatMap(List::stream);
  }
}
