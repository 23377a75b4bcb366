package dev.weft.session.question;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.routing.RoutingResult;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SweepResult;
import dev.weft.session.FabricState;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.result.DryRunResult;
import dev.weft.session.result.RunResult;
import dev.weft.session.scenario.StepFailure;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Brings a fabric up, and asks how that went. */
public final class RunQuestion implements Question<RunResult> {
  @Override
  public RunResult answer(Session session) {
    return report(session, session.bringUp());
  }

  static RunResult report(Session session, FabricState state) {
    Topology topology = state.topology();
    List<SweepResult> sweeps = state.sweeps();
    List<RoutingResult> routes = sweeps.stream().flatMap(sweep -> sweep.routes().stream()).toList();
    List<String> unreachable =
        sweeps.isEmpty() || !state.isSimulated()
            ? List.of()
            : missing(topology, sweeps.stream().flatMap(sweep -> sweep.subnet().stream()));
    List<String> problems =
        Stream.concat(
                overlaps(state).stream(),
                sweeps.stream().flatMap(sweep -> sweep.problems().stream()))
            .map(Problem::toString)
            .distinct()
            .toList();
    Optional<ScenarioOutcome> scenario = state.scenario();
    int levels = state.sweepInForce().map(SweepResult::adaptiveLevels).orElse(0);
    return new RunResult(
        session.name(),
        status(state, unreachable.isEmpty() && problems.isEmpty()),
        state.isSimulated(),
        topology.count(NodeKind.SWITCH),
        topology.count(NodeKind.CA),
        topology.count(NodeKind.ROUTER),
        topology.links().size(),
        topology.links().size() - state.inactiveLinks().size(),
        rates(state),
        routes.stream().findFirst().map(RoutingResult::engine),
        levels != 0,
        SmSettings.levelsIn(levels),
        state.sweepInForce().filter(SweepResult::controlsCongestion).isPresent(),
        routes.stream().flatMap(each -> each.warnings().stream()).toList(),
        state.managers().stream().mapToLong(FabricState.Manager::smps).sum(),
        state.managers().stream().map(manager -> manager(manager, topology)).toList(),
        unreachable,
        state.inactiveLinks().stream().map(topology::name).toList(),
        problems,
        state.longestTrain().stream().mapToObj(RunResult.Fast::new).findFirst().orElse(null),
        state.dryRun().map(dryRun -> DryRunResult.of(dryRun, sweeps.get(0))).orElse(null),
        scenario.map(RunQuestion::expectations).orElse(null),
        scenario.map(RunQuestion::failedSteps).orElse(null),
        scenario.flatMap(ScenarioOutcome::traffic).map(WorkloadResults::of).orElse(null),
        OmittedKeys.unlessEmpty(
            scenario.stream()
                .flatMap(outcome -> outcome.jobs().stream())
                .map(WorkloadResults::of)
                .toList()),
        OmittedKeys.unlessEmpty(
            scenario
                .map(outcome -> WorkloadResults.io(outcome.io(), outcome.zeroNs()))
                .orElse(List.of())),
        OmittedKeys.unlessEmpty(
            scenario.stream()
                .flatMap(outcome -> outcome.pings().stream())
                .map(WorkloadResults::of)
                .toList()),
        session.timeline(scenario.map(ScenarioOutcome::zeroNs)));
  }

  /** The names of a topology's nodes that are in none of the subnets. */
  static List<String> missing(Topology topology, Stream<Subnet> subnets) {
    LongSet found = new LongOpenHashSet();
    subnets.forEach(subnet -> subnet.nodes().forEach(node -> found.add(node.guid())));
    return topology.nodes().stream()
        .filter(node -> !found.contains(node.guid()))
        .map(Node::name)
        .toList();
  }

  /** A dry run tells of the links as it found them, whoever their master is. */
  private static String status(FabricState state, boolean isSound) {
    boolean hasMaster =
        state.dryRun().isPresent()
            || state.managers().stream().anyMatch(manager -> manager.state() == SmState.MASTER);
    boolean hasNoLink = state.inactiveLinks().size() == state.topology().links().size();
    if (!hasMaster || (hasNoLink && state.topology().nodes().size() > 1)) {
      return "down";
    }
    return isSound && state.inactiveLinks().isEmpty() ? "up" : "partial";
  }

  private static List<RunResult.LinkRate> rates(FabricState state) {
    return Stream.concat(rates(state, false), rates(state, true)).toList();
  }

  private static Stream<RunResult.LinkRate> rates(FabricState state, boolean isAssumed) {
    Object2IntOpenHashMap<Rate> counts = new Object2IntOpenHashMap<>();
    count(state.topology().links(), isAssumed, 1, counts);
    count(state.inactiveLinks(), isAssumed, -1, counts);
    return counts.keySet().stream()
        .filter(rate -> counts.getInt(rate) > 0)
        .sorted(Comparator.comparingDouble(Rate::dataGbps).thenComparing(Rate::speed).reversed())
        .map(rate -> new RunResult.LinkRate(rate.toString(), isAssumed, counts.getInt(rate)));
  }

  private static void count(
      List<Link> links, boolean isAssumed, int weight, Object2IntOpenHashMap<Rate> counts) {
    for (Link link : links) {
      if (link.isRateAssumed() == isAssumed) {
        counts.addTo(link.rate(), weight);
      }
    }
  }

  private static RunResult.Manager manager(FabricState.Manager manager, Topology topology) {
    return new RunResult.Manager(
        topology.name(manager.port()),
        manager.state().name().toLowerCase(Locale.ROOT),
        manager.subnet().stream()
            .flatMap(subnet -> subnet.endPorts().stream())
            .filter(port -> port.lid() != Lids.NONE)
            .mapToInt(port -> 1 << port.lmc())
            .sum(),
        manager.smps(),
        manager
            .sweep()
            .map(
                sweep ->
                    new RunResult.Sweep(
                        sweep.smps(),
                        sweep.durationNs(),
                        sweep
                            .routes()
                            .map(routes -> routes.engine() + " (" + routes.method() + ")"),
                        SmSettings.levelsIn(sweep.adaptiveLevels()))));
  }

  /**
   * Masters more than 63 hops apart cannot find each other, and both write to what lies between.
   */
  private static List<Problem> overlaps(FabricState state) {
    List<FabricState.Manager> masters =
        state.managers().stream().filter(manager -> manager.subnet().isPresent()).toList();
    List<Problem> overlaps = new ArrayList<>();
    Map<Long, String> owners = new HashMap<>();
    for (FabricState.Manager master :
        masters.size() < 2 ? List.<FabricState.Manager>of() : masters) {
      String name = state.topology().name(master.port());
      for (SubnetPort port : master.subnet().orElseThrow().endPorts()) {
        String other = owners.putIfAbsent(port.guid(), name);
        if (other != null) {
          overlaps.add(
              Problem.at(name, "it and " + other + " are both master, so their LIDs clash"));
        }
      }
    }
    return overlaps;
  }

  private static RunResult.Expectations expectations(ScenarioOutcome outcome) {
    List<RunResult.Unmet> unmet =
        outcome.failures().stream()
            .map(
                verdict ->
                    new RunResult.Unmet(
                        verdict.location().toString(), verdict.expected(), verdict.actual()))
            .toList();
    return new RunResult.Expectations(
        outcome.verdicts().size() - unmet.size(), unmet.size(), unmet);
  }

  private static List<RunResult.FailedStep> failedSteps(ScenarioOutcome outcome) {
    return outcome.failedSteps().stream().map(StepFailure::result).toList();
  }
}
