package dev.weft.management.multicast;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.SubnetGraph;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a spanning tree in the switches for every group. It works in passes, each for all the
 * groups that have changed since the last, and takes turns with the manager's sweeps: both write
 * the whole of SwitchInfo, and either could undo the other's work.
 */
public final class MulticastRouter {
  /** How long a join waits for others to share its pass. */
  private static final long GATHER_NS = TimeUnit.MILLISECONDS.toNanos(5);

  /** What a tree costs in simulated time, for each switch of the subnet. */
  private static final long NS_PER_SWITCH = 100;

  private final SmpClient smp;
  private final Clock clock;
  private final Consumer<Problem> problems;

  /** By LID. A later group with the LID of one that has ended takes its place. */
  private final Map<Integer, MulticastGroup> changed = new TreeMap<>();

  /** Null while this manager is not master. */
  private @Nullable LongFunction<Optional<SubnetPort>> portsByGuid;

  private List<MulticastTable> tables = List.of();
  private SubnetGraph numbers = new SubnetGraph(List.of());

  /** Made for the first tree after a sweep, as many subnets have no group in use. */
  private @Nullable SwitchGraph graph;

  private int highestLid = Lids.MAX_UNICAST;
  private boolean isGathering;
  private boolean isInPass;
  private boolean isPaused;

  /** A computation cannot be stopped, so only that of the pass with this number counts. */
  private long pass;

  public MulticastRouter(SmpClient smp, Clock clock, Consumer<Problem> problems) {
    this.smp = smp;
    this.clock = clock;
    this.problems = problems;
  }

  /** Of the switches that can forward multicast. */
  public List<MulticastTable> tables() {
    return tables;
  }

  public void reroute(MulticastGroup group) {
    changed.put(group.mlid(), group);
    highestLid = Math.max(highestLid, group.mlid());
    gather();
  }

  /** Starts afresh, as any switch may have been reset or replaced. Call it only while paused. */
  public void follow(
      Subnet swept, LongFunction<Optional<SubnetPort>> ports, Collection<MulticastGroup> groups) {
    portsByGuid = ports;
    List<SubnetNode> switches =
        swept.switches().stream().filter(node -> MulticastTable.capacity(node) > 0).toList();
    tables = switches.stream().map(MulticastTable::new).toList();
    numbers = new SubnetGraph(switches);
    graph = null;
    groups.stream().filter(group -> !group.members().isEmpty()).forEach(this::reroute);
  }

  public void withdraw() {
    portsByGuid = null;
  }

  /**
   * Ends the pass at once, since its requests may be going down the very link that a sweep is to
   * route around. Sends nothing until {@link #resume}, and tells whether an SMP was still under
   * way.
   */
  public boolean pause() {
    isPaused = true;
    isInPass = false;
    pass++;
    return smp.transactions().cancel();
  }

  /** Also tries again the switches that did not answer. */
  public void resume() {
    isPaused = false;
    startPass();
  }

  private void gather() {
    if (!isGathering) {
      isGathering = true;
      clock.schedule(
          GATHER_NS,
          () -> {
            isGathering = false;
            startPass();
          });
    }
  }

  private void startPass() {
    LongFunction<Optional<SubnetPort>> ports = portsByGuid;
    if (ports == null || isPaused || isInPass) {
      return;
    }
    isInPass = true;

    if (changed.isEmpty()) {
      download();
      return;
    }
    Map<Integer, List<MulticastTree.Member>> members = new TreeMap<>();
    changed.forEach((mlid, group) -> members.put(mlid, membersOf(group, ports)));
    changed.clear();

    SwitchGraph links = graph != null ? graph : numbers.graph(port -> !port.isDrained()).build();
    graph = links;
    long number = pass;
    clock.compute(
        NS_PER_SWITCH * tables.size() * members.size(),
        () -> span(links, members),
        trees -> {
          if (number == pass) {
            install(trees);
          }
        });
  }

  /** One tree serves all the groups on a LID. */
  private List<MulticastTree.Member> membersOf(
      MulticastGroup group, LongFunction<Optional<SubnetPort>> ports) {
    Map<Long, Integer> statesByGuid = new LinkedHashMap<>();
    group.onSameLid().stream()
        .flatMap(sharer -> sharer.members().stream())
        .forEach(
            member ->
                statesByGuid.merge(
                    member.gid().guid(), member.state(), (one, other) -> one | other));
    List<MulticastTree.Member> members = new ArrayList<>();
    for (Map.Entry<Long, Integer> member : statesByGuid.entrySet()) {
      boolean receives = JoinState.receives(member.getValue());
      ports
          .apply(member.getKey())
          .flatMap(numbers::home)
          .ifPresent(
              home -> members.add(new MulticastTree.Member(home.sw(), home.port(), receives)));
    }
    return members;
  }

  private static Map<Integer, Map<Integer, BitSet>> span(
      SwitchGraph links, Map<Integer, List<MulticastTree.Member>> members) {
    Map<Integer, Map<Integer, BitSet>> trees = new TreeMap<>();
    members.forEach(
        (mlid, ofGroup) ->
            trees.put(mlid, MulticastTree.span(links, ofGroup, mlid - Lids.FIRST_MULTICAST)));
    return trees;
  }

  private void install(Map<Integer, Map<Integer, BitSet>> trees) {
    trees.forEach(
        (mlid, tree) -> {
          for (int sw = 0; sw < tables.size(); sw++) {
            tables.get(sw).route(mlid, tree.get(sw));
          }
        });
    download();
  }

  private void download() {
    smp.forEach(
        tables.stream().filter(table -> !table.isCurrent()).toList(),
        table -> table.download(smp, highestLid, failure -> giveUp(table, failure)),
        this::endPass);
  }

  private void giveUp(MulticastTable table, SmpClient.Failure failure) {
    problems.accept(Problem.at(table.node(), "its multicast table is incomplete: " + failure));
  }

  private void endPass() {
    assert isInPass && !isPaused : "a pass outlived the start of a sweep";
    isInPass = false;
    if (!changed.isEmpty()) {
      gather();
    }
  }
}
