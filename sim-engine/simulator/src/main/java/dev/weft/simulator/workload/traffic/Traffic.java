package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.fabric.Devices;
import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.fabric.link.Deadlocks;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import java.util.stream.Stream;

/** All the synthetic traffic of a simulation, from its first step to the end of the run. */
public final class Traffic {

  /** The name of all steps together. */
  public static final String ALL = "all";

  /** What progress calls it. */
  public static final String STAGE = "Traffic";

  private static final int PROGRESS_STEPS = 1000;
  private static final long LEAST_PROGRESS_PAUSE_NS = 2_000;

  final HostContext context;
  final Devices devices;

  /** The ports by which data from one end port to another would now leave each node. */
  final BiFunction<PortRef, PortRef, List<PortRef>> routes;

  /** The time of the hops from one end port to another. */
  final ToLongBiFunction<PortRef, PortRef> latenciesPs;

  final CongestionWatch congestion;

  /** Is told of each flow at its end. */
  Optional<Consumer<FlowRecord>> recorder = Optional.empty();

  private final Set<List<String>> deadlocks = new LinkedHashSet<>();
  private final LinkMeters meters;
  private final Set<TrafficStep> running = new LinkedHashSet<>();

  /** The latest step of each name is in one of these two. */
  private final Map<String, TrafficStep> runningByName = new HashMap<>();

  private final Map<String, StepReport> endedByName = new HashMap<>();
  private final TrafficTally endedTally = new TrafficTally();
  private final LinkUsage endedUsage = new LinkUsage(List.of());
  private final List<StepReport> history = new ArrayList<>();
  private final LoadHistory loads;
  private boolean keepsHistory;

  /** A spell lasts from the start of a step until none runs. */
  private long spells;

  private long pastSpellsPs;
  private long spellStartPs;
  private long senders;

  public Traffic(
      HostContext context,
      Devices devices,
      BiFunction<PortRef, PortRef, List<PortRef>> routes,
      ToLongBiFunction<PortRef, PortRef> latenciesPs) {
    this.context = context;
    this.devices = devices;
    this.routes = routes;
    this.latenciesPs = latenciesPs;
    meters = new LinkMeters(context, devices);
    loads = new LoadHistory(context, meters);
    congestion =
        new CongestionWatch(
            context,
            devices,
            () -> running.isEmpty() ? OptionalLong.empty() : OptionalLong.of(deliveredBytes()));
  }

  /** Passes on each flow at its end from now on, in an order that no thread decides. */
  public void recordFlows(Consumer<FlowRecord> listener) {
    recorder = Optional.of(listener);
  }

  /** Each cycle of ports and VLs that has deadlocked, whoever's packets were in it. */
  public List<List<String>> deadlocks() {
    return List.copyOf(deadlocks);
  }

  /**
   * Fails the steps whose packets are stuck. Each cycle gets one event, however often it is found.
   */
  public void noteDeadlock(Deadlocks.Deadlock deadlock) {
    List<String> cycle =
        deadlock.cycle().stream()
            .map(stop -> context.topology().name(stop.port()) + " VL" + stop.virtualLane())
            .toList();
    if (deadlocks.add(cycle)) {
      context.emit("fabric", new TrafficEvent.CreditDeadlock(cycle));
    }
    running.stream()
        .filter(step -> deadlock.tags().contains(step.span.tag))
        .forEach(step -> step.noteDeadlock(cycle));
  }

  /** Keeps every step for the {@link #report}, which a fabric that serves for ever must not. */
  public void keepHistory() {
    keepsHistory = true;
    loads.keep();
  }

  public LoadHistory loads() {
    return loads;
  }

  /** The greatest shares that each port had in any step or I/O load. */
  public Map<PortRef, LinkUsage.Shares> peakShares() {
    return loads.sharesWith(peakUsage());
  }

  /** If any of the traffic fails or deadlocks, {@code onFailure} gets the cause at its end. */
  public void start(Workload workload, Consumer<String> onFailure) {
    if (running.isEmpty()) {
      spellStartPs = context.nowPs();
      spells++;
    }

    Runnable endActivity = context.beginActivity(TrainNeeds.of(workload));
    TrainPlanner trains = context.trains();
    List<Runnable> endNeeds =
        Stream.of(
                TrainNeeds.ofUnlikeMessages(workload),
                TrainNeeds.ofVictims(workload, trains.isAdaptive()))
            .map(trains::require)
            .toList();
    TrafficStep step =
        new TrafficStep(
            this,
            workload,
            meters.open(),
            same -> {
              end(same);
              same.fault().ifPresent(onFailure);
              endNeeds.forEach(Runnable::run);
              endActivity.run();
            });
    running.add(step);
    runningByName.put(workload.name(), step);
    endedByName.remove(workload.name());
    if (running.size() == 1) {
      reportProgress(spells);
    }
    congestion.noteStepStart();
    step.start();
  }

  /** Whether the latest step of that name, or any for {@link #ALL}, is under way. */
  public boolean isRunning(String name) {
    return name.equals(ALL) ? !running.isEmpty() : runningByName.containsKey(name);
  }

  /** Those of the latest step of that name, or of {@link #ALL} together, as things stand. */
  public Optional<FlowFigures> figures(String name) {
    return name.equals(ALL)
        ? Optional.of(total())
        : ofLatest(name, TrafficStep::figures, StepReport::figures);
  }

  /** The same for its links. */
  public Optional<LinkUsage.Ranking> links(String name) {
    return name.equals(ALL)
        ? Optional.of(peakUsage().ranking(context.topology()))
        : ofLatest(name, step -> step.usage().ranking(context.topology()), StepReport::links);
  }

  /** Empty if there has been no traffic. */
  public Optional<TrafficReport> report() {
    if (spells == 0) {
      return Optional.empty();
    }

    return Optional.of(
        new TrafficReport(
            total(),
            Stream.concat(
                    history.stream(), running.stream().map(step -> report(step, step.usage())))
                .toList(),
            peakUsage().ranking(context.topology()),
            congestion.report(),
            deadlocks()));
  }

  private StepReport report(TrafficStep step, LinkUsage usage) {
    return new StepReport(step.figures(), usage.ranking(context.topology()), step.failures());
  }

  private <T> Optional<T> ofLatest(
      String name, Function<TrafficStep, T> ofRunning, Function<StepReport, T> ofEnded) {
    return Optional.ofNullable(runningByName.get(name))
        .map(ofRunning)
        .or(() -> Optional.ofNullable(endedByName.get(name)).map(ofEnded));
  }

  private FlowFigures total() {
    TrafficTally sum = new TrafficTally().add(endedTally);
    running.forEach(step -> sum.add(step.tally()));
    return sum.figures(
        ALL, pastSpellsPs + (running.isEmpty() ? 0 : Math.max(0, sum.endPs - spellStartPs)));
  }

  private LinkUsage peakUsage() {
    if (running.isEmpty()) {
      return endedUsage;
    }
    LinkUsage peak = new LinkUsage(List.of()).raiseTo(endedUsage);
    running.forEach(step -> peak.raiseTo(step.usage()));
    return peak;
  }

  private void end(TrafficStep step) {
    LinkUsage usage = step.usage();
    StepReport report = report(step, usage);
    step.span.close();
    running.remove(step);
    if (runningByName.remove(step.workload.name(), step)) {
      endedByName.put(step.workload.name(), report);
    }
    if (keepsHistory) {
      history.add(report);
    }
    endedTally.add(step.tally());
    endedUsage.raiseTo(usage);
    if (running.isEmpty()) {
      pastSpellsPs += Math.max(0, endedTally.endPs - spellStartPs);

      context.report(STAGE, PROGRESS_STEPS, PROGRESS_STEPS);
    }
  }

  private long deliveredBytes() {
    return endedTally.bytes + running.stream().mapToLong(TrafficStep::deliveredBytes).sum();
  }

  private void reportProgress(long spell) {
    if (spell == spells && !running.isEmpty()) {
      double progress = running.stream().mapToDouble(TrafficStep::progress).min().orElseThrow();
      context.report(STAGE, (int) (PROGRESS_STEPS * progress), PROGRESS_STEPS);
      long ageNs = (context.nowPs() - spellStartPs) / Picos.NANOSECOND;
      context.after(Math.max(LEAST_PROGRESS_PAUSE_NS, ageNs / 256), () -> reportProgress(spell));
    }
  }

  /**
   * A PSN far beyond all that earlier senders use. A rebooted adapter reuses its queue pairs'
   * numbers, and the parts of a split subnet reuse LIDs, so only the PSN keeps a stray packet out
   * of another flow.
   */
  long firstPsn(long nowPs) {
    return nowPs + (senders++ << Integer.SIZE);
  }
}
