package dev.weft.session.scenario.job;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.session.scenario.Activity;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.session.scenario.traffic.StartTraffic;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.job.Job;
import dev.weft.simulator.workload.job.Jobs;
import dev.weft.simulator.workload.job.Phase;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts a job, which the run then waits for. */
public record StartJob(Values values) implements Step {
  /** Its kind of {@link Activity}. */
  static final String NOUN = "job";

  public static final List<String> COLLECTIVES =
      Stream.of(Collective.values()).map(Collective::toString).toList();

  private static final int MOST_PHASES = 1000;
  private static final Duration LONGEST = Duration.ofDays(30);

  private static final Key<Located<String>> NAME =
      new Key<>(
          "name",
          PortSelector.ONE,
          "what expectations and the report call it; the default is its collective");
  private static final Key<List<Values>> PHASES =
      new Key<>(
          "phases",
          ValueType.listOf(ValueType.mapping(PhaseKeys.OF_PHASE)),
          "the computations and collectives of one iteration");
  private static final Key<Integer> ITERATIONS =
      new Key<>(
          "iterations",
          ValueType.integer(1, 1_000_000),
          "how often it is repeated; the default is once");
  private static final Key<Integer> SERVICE_LEVEL =
      new Key<>("sl", ValueType.integer(0, 15), "the service level");
  private static final Key<Integer> PARTITION =
      new Key<>(
          "pkey",
          ValueType.integer(1, 0xFFFF),
          "the partition; the default is the first that two hosts share");
  private static final Key<Integer> TIMEOUT =
      new Key<>(
          "ack_timeout",
          ValueType.integer(1, 31),
          "the wait for an acknowledgement, as 4.096 us * 2^n");

  private static final Keys KEYS =
      PhaseKeys.OF_COLLECTIVE
          .extend("a job", Placement.KEYS.all().toArray(Key<?>[]::new))
          .extend(
              "a job", NAME, PHASES, GoalFile.KEY, ITERATIONS, SERVICE_LEVEL, PARTITION, TIMEOUT);

  public static final Key<Step> KEY =
      new Key<>(
          NOUN,
          ValueType.either(
                  ValueType.checked(PhaseKeys.COLLECTIVE.type())
                      .map(collective -> KEYS.readAs(PhaseKeys.COLLECTIVE, collective)),
                  ValueType.mapping(KEYS))
              .map(StartJob::new),
          "starts a job of collectives, or of a GOAL file");

  @Override
  public Optional<String> name() {
    return Optional.of(
        values
            .get(NAME)
            .map(Located::value)
            .or(() -> values.get(PhaseKeys.COLLECTIVE).map(Collective::toString))
            .orElse(values.has(GoalFile.KEY) ? GoalFile.KEY.name() : "training"));
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    plan.refuseAtBoot("there can be no job", values.location());
    if (Stream.of(PhaseKeys.COLLECTIVE, PHASES, GoalFile.KEY).filter(values::has).count() != 1) {
      throw values.location().error("a job needs one of 'collective', 'phases' and 'goal'");
    }
    String ofTraffic = Jobs.trafficName(name().orElseThrow());
    if (plan.activities().names(StartTraffic.NOUN).contains(ofTraffic)) {
      throw values
          .location(NAME)
          .error(
              Quotes.of(ofTraffic)
                  + " would be the name of this job's own traffic, but a traffic step has it");
    }
    if (values.has(GoalFile.KEY)) {
      PhaseKeys.refuse(values, PhaseKeys.OF_COLLECTIVE.all(), "a GOAL file");
      PhaseKeys.refuse(values, List.of(Placement.RANKS), "a GOAL file, whose num_ranks gives them");
    }
    Placement placement =
        Placement.read(values, values.get(GoalFile.KEY).map(file -> file.read().ranks()), plan);
    List<List<Phase>> rounds = rounds(placement.ranks());
    refuseEndless(rounds);
    QpAttributes.RetryPolicy usual = QpAttributes.RetryPolicy.DEFAULT;
    Job job =
        new Job(
            name().orElseThrow(),
            placement::draw,
            rounds,
            values.get(ITERATIONS).orElse(1),
            values.get(SERVICE_LEVEL).stream().mapToInt(level -> level).findFirst(),
            values.get(PARTITION).stream().mapToInt(PartitionKeys::partition).findFirst(),
            new QpAttributes.RetryPolicy(
                values.get(TIMEOUT).orElse(usual.timeoutCode()), usual.retries()));
    plan.start(
        new Activity(NOUN, job.name(), values.location()),
        StepKind.JOB.of(job.name(), Words.count(placement.ranks(), "rank")),
        (testbed, onFailure) -> testbed.jobs().start(job, onFailure));
  }

  /** The clock counts picoseconds, and would run over after some months. */
  private void refuseEndless(List<List<Phase>> rounds) {
    double onceNs =
        values.get(GoalFile.KEY).map(file -> file.read().leastNs()).orElse(0.0)
            + rounds.stream()
                .flatMap(List::stream)
                .mapToDouble(
                    phase ->
                        phase instanceof Phase.Computation each
                            ? (double) each.durationPs() / Picos.NANOSECOND
                            : 0)
                .sum();
    if (onceNs * values.get(ITERATIONS).orElse(1) > (double) LONGEST.toNanos()) {
      throw values
          .location(ITERATIONS)
          .error("the job computes for more than the limit of 30 days");
    }
  }

  private List<List<Phase>> rounds(int ranks) {
    if (values.has(GoalFile.KEY)) {
      return List.of(
          List.of(values.require(GoalFile.KEY).read().schedule().asPhase(GoalFile.KEY.name())));
    }
    if (!values.has(PHASES)) {
      return PhaseKeys.collectives(values, ranks).stream().map(List::of).toList();
    }
    PhaseKeys.refuse(values, PhaseKeys.OF_COLLECTIVE.all(), "'phases'; give it in a phase");
    List<Values> phases = values.require(PHASES);
    if (phases.isEmpty() || phases.size() > MOST_PHASES) {
      throw values.location(PHASES).error("a job has from 1 to 1,000 phases");
    }
    PhaseKeys.refuseOverlap(phases.get(0));
    return List.of(phases.stream().map(phase -> PhaseKeys.phase(phase, ranks)).toList());
  }
}
