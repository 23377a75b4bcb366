package dev.weft.management.sm;

import dev.weft.management.discovery.AdaptiveRouting;
import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.NodePort;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.partition.Partitions;
import dev.weft.management.qos.Qos;
import dev.weft.management.takeover.SaState;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Looks for what a careful manager cannot keep of a subnet that another has run. */
final class ObstacleSearch {
  private final SweepContext sweep;
  private final Subnet subnet;
  private final TakeoverRules rules;
  private final Partitions partitions;
  private final List<Obstacle> found = new ArrayList<>();

  ObstacleSearch(SweepContext sweep) {
    this.sweep = sweep;
    subnet = sweep.subnet();
    rules = sweep.settings().takeover();
    partitions = sweep.settings().policy().partitions();
  }

  List<Obstacle> found() {
    return List.copyOf(found);
  }

  /** If this manager was the last master too, only the M_Keys are checked. */
  void look(boolean withSa, boolean wasOurs, Runnable then) {
    checkMKeys();
    if (wasOurs) {
      then.run();
      return;
    }
    checkSilence();
    checkAdaptiveRouting(
        withSa
            ? () -> {
              sweep.inheritance().sa().ifPresent(this::checkPaths);
              checkGroups(then);
            }
            : then);
  }

  private void checkMKeys() {
    int smLid = sweep.inheritance().ports().orElseThrow().smLid();
    Predicate<SubnetPort> isManaged = port -> port.smLid() == smLid;
    if (rules.keeps(TakeoverRules.Setting.M_KEY)) {
      add(
          subnet.endPorts(),
          isManaged.and(port -> port.hidesKey() || port.info().getLong(PortInfo.M_KEY) != 0),
          "an M_Key",
          "State it as 'm_key' in the file's sm entry, or state 'm_key: 0' to remove it");
    } else if (sweep.settings().keys().mKey() != 0) {
      add(
          subnet.endPorts(),
          isManaged.and(SubnetPort::hidesKey),
          "an M_Key that the file does not",
          "State it as 'm_key', or among 'previous_m_keys'");
    }
  }

  /** A node that works but does not answer us would lose its routes. */
  private void checkSilence() {
    add(
        subnet.endPorts().stream().flatMap(port -> port.exits().stream()).toList(),
        port -> port.isActive() && port.peer() == null,
        "an Active link to a node that does not answer, and that would be cut off",
        "State its key as 'm_key' or among 'previous_m_keys', or mend the node, or disable the port");
    add(
        subnet.endPorts(),
        port -> partitions.isEmpty() && sweep.inheritance().keys().isUnread(port),
        "P_Keys that cannot be read",
        "Try again, or state the file's 'partitions'");
  }

  private void checkAdaptiveRouting(Runnable then) {
    if (!rules.keeps(TakeoverRules.Setting.ADAPTIVE_ROUTING)) {
      then.run();
      return;
    }
    AdaptiveRouting.findSwitches(sweep.smp(), subnet, AsyncSteps.keep(this::addAdaptive, then));
  }

  private void addAdaptive(List<SubnetNode> switches) {
    if (!switches.isEmpty()) {
      String names = Words.some(switches.stream().map(SubnetNode::id).toList());
      found.add(
          new Obstacle(
              names + " can route adaptively, which weft can neither read nor undo",
              "Turn that off in the last manager, and state 'adaptive_routing: false' in the file's sm entry",
              false));
    }
  }

  /** SLs that vary within a partition may be what keeps the routes free of deadlock. */
  private void checkPaths(SaState sa) {
    boolean hasPolicy = sweep.settings().policy().qos().flatMap(Qos::policy).isPresent();
    for (int partition : sa.partitions()) {
      boolean isStated = hasPolicy || partitions.serviceLevels().containsKey(partition);
      boolean varies = sa.pathLevels().getOrDefault(partition, Set.of()).size() > 1;
      if (varies && hasPolicy && rules.keeps(TakeoverRules.Setting.ROUTING)) {
        addForSa(
            "the paths of partition 0x%04x have several service levels, which may come from the routing engine and not from the QoS policy"
                .formatted(partition),
            "State the 'routing' that is to replace the present routes, or give --routing");
      } else if (varies && (!isStated || rules.keeps(TakeoverRules.Setting.ROUTING))) {
        addForSa(
            "the paths of partition 0x%04x have several service levels, and weft gives them one"
                .formatted(partition),
            "State that partition's 'sl', and the 'routing' that is to replace the present routes");
      } else if (sa.pathLevel(partition).isEmpty() && !isStated && isKept(partition)) {
        addForSa(
            "the SA does not show this port the service level of partition 0x%04x"
                .formatted(partition),
            "State that partition's 'sl' in the file, or give the partitions.conf as its 'partitions'");
      }
    }
  }

  private void checkGroups(Runnable then) {
    SaState sa = sweep.inheritance().sa().orElse(null);
    IntPredicate isStated =
        number ->
            sa == null
                ? partitions.settleIpoib(number)
                : partitions.denyIpoib(number) || statesQKey(number);
    List<Integer> unknown =
        (sa == null ? sweep.inheritance().keys().partitions() : sa.hiddenQueueKeys())
            .stream().filter(number -> isKept(number) && !isStated.test(number)).toList();
    if (unknown.isEmpty()) {
      then.run();
      return;
    }
    // A group that no host has joined can change without harm.
    readMlidsInUse(
        inUse -> {
          if (sa != null) {
            unknown.forEach(number -> checkQueueKey(sa, number, inUse));
          } else if (!inUse.isEmpty()) {
            addForSa(
                "hosts have joined multicast groups, and no SA answers to tell their terms",
                "For partition "
                    + Words.some(unknown.stream().map("0x%04x"::formatted).toList())
                    + ", state 'ipoib: false', or 'ipoib: true' with its 'mtu', 'rate', 'sl' and 'q_key'."
                    + " An export that is made while the SA runs does that. So does the partitions.conf, with a 'qos' section if it has an sl");
          }
          then.run();
        });
  }

  private boolean statesQKey(int partition) {
    return partitions.statedTerms(SaState.broadcastOf(partition)).contains(McMemberRecord.Q_KEY);
  }

  private void readMlidsInUse(Consumer<Set<Integer>> then) {
    Set<Integer> mlids = new HashSet<>();
    Consumer<List<SwitchTables>> store =
        tables -> {
          tables.forEach(table -> mlids.addAll(table.multicastPorts().keySet()));
          then.accept(mlids);
        };
    SwitchTables.read(
        sweep.smp(), subnet, SwitchTables.Kinds.MULTICAST, sweep.progress(), problem -> {}, store);
  }

  private void checkQueueKey(SaState sa, int partition, Set<Integer> mlidsInUse) {
    if (mlidsInUse.contains(McMemberRecord.MLID.get(sa.broadcastGroup(partition).orElseThrow()))) {
      addForSa(
          "only members of partition 0x%04x may read the Q_Key of its broadcast group"
              .formatted(partition),
          "State it as that partition's 'q_key', where OpenSM's default is 0x0b1b, or give the partitions.conf as the file's 'partitions'");
    }
  }

  private boolean isKept(int partition) {
    return partitions.isEmpty()
        || partition == Partitions.DEFAULT
        || partitions.definitions().stream()
            .anyMatch(definition -> definition.number() == partition);
  }

  /** {@code cause} follows the ports' names and "has" or "have". */
  private void add(
      List<SubnetPort> ports, Predicate<SubnetPort> isAffected, String cause, String remedy) {
    List<NodePort> names = ports.stream().filter(isAffected).map(SubnetPort::id).toList();
    if (!names.isEmpty()) {
      String verb = names.size() == 1 ? " has " : " have ";
      found.add(new Obstacle(Words.some(names) + verb + cause, remedy, false));
    }
  }

  private void addForSa(String cause, String remedy) {
    found.add(new Obstacle(cause, remedy, true));
  }
}
