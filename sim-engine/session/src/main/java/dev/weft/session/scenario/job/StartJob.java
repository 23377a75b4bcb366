package dev.weft.session.scenario.job;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.session.scenario.Activity;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.job.Job;
import dev.weft.simulator.workload.job.Phase;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;

/** Starts a job, which the run then waits for. */
public record StartJob(Values values) implements Step {
  /** Its kind of {@link Activity}. */
  static final String NOUN = "job";

  private static final int MOST_PHASES = 1000;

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
          .extend("a job", NAME, PHASES, ITERATIONS, SERVICE_LEVEL, PARTITION, TIMEOUT);

  public static final Key<Step> KEY =
      new Key<>(
          NOUN,
          ValueType.either(
                  ValueType.checked(PhaseKeys.COLLECTIVE.type())
                      .map(collective -> KEYS.readAs(PhaseKeys.COLLECTIVE, collective)),
                  ValueType.mapping(KEYS))
              .map(StartJob::new),
          "starts a job of collectives");

  @Override
  public Optional<String> name() {
    return Optional.of(
        values
            .get(NAME)
            .map(Located::value)
            .or(() -> values.get(PhaseKeys.COLLECTIVE).map(Collective::toString))
            .orElse("training"));
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    plan.refuseAtBoot("there can be no job", values.location());
    if (values.has(PhaseKeys.COLLECTIVE) == values.has(PHASES)) {
      throw values.location().error("a job needs either 'collective' or 'phases'");
    }
    Placement placement = Placement.read(values, Optional.empty(), plan);
    QpAttributes.RetryPolicy usual = QpAttributes.RetryPolicy.DEFAULT;
    Job job =
        new Job(
            name().orElseThrow(),
            placement::draw,
            rounds(placement.ranks()),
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

  private List<List<Phase>> rounds(int ranks) {
    if (!values.has(PHASES)) {
      return PhaseKeys.collectives(values, ranks).stream().map(List::of).toList();
    }
    PhaseKeys.refuse(values, PhaseKeys.OF_COLLECTIVE.all(), "'phases'; give it in a phase");
    List<Values> phases = values.require(PHASES);
    if (phases.isEmpty() || phases.size() > MOST_PHASES) {
      throw values.location(PHASES).error("a job has from 1 to 1,000 phases");
    }
    return List.of(phases.stream().map(phase -> PhaseKeys.phase(phase, ranks)).toList());
  }
}
