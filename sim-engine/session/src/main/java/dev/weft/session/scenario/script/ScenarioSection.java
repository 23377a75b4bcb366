package dev.weft.session.scenario.script;

import dev.weft.session.scenario.After;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.ScheduledStep;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepValues;
import dev.weft.session.scenario.TimedStep;
import dev.weft.session.scenario.fault.CableSteps;
import dev.weft.session.scenario.fault.MadSteps;
import dev.weft.session.scenario.fault.ManagerSteps;
import dev.weft.session.scenario.fault.PowerSteps;
import dev.weft.session.scenario.fault.RegisterSteps;
import dev.weft.session.scenario.ip.IpSteps;
import dev.weft.session.scenario.job.StartJob;
import dev.weft.session.scenario.storage.SrpSteps;
import dev.weft.session.scenario.traffic.StartTraffic;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code scenario} section of a fabric file: a list of steps, each with its time. */
public final class ScenarioSection {
  public static final String NAME = "scenario";

  private static final Key<Long> AT =
      new Key<>(
          "at",
          ValueType.scalar(
              "a time after the first sweep, such as 1s, or boot",
              (text, location) ->
                  text.equalsIgnoreCase("boot")
                      ? ScheduledStep.BOOT
                      : StepValues.TIME.read(new Tree.Scalar(text, location)).toNanos()),
          "when; the default is the time of the step before");
  private static final Key<List<String>> AFTER =
      new Key<>(
          "after",
          ValueType.listOf(ValueType.text()),
          "the named steps whose end it waits for, or settled; in the place of 'at'");
  private static final Key<Duration> DELAY =
      new Key<>("delay", StepValues.TIME, "how much longer it waits than 'after' says");
  private static final Key<Located<Duration>> FOR =
      new Key<>("for", ValueType.located(StepValues.WHILE), "how long until the step is undone");
  private static final Key<Located<Duration>> WITHIN =
      new Key<>(
          "within",
          ValueType.located(StepValues.WHILE),
          "how long an expectation may take to come true");

  private static final Key<Located<Duration>> THROUGHOUT =
      new Key<>(
          "throughout",
          ValueType.located(StepValues.WHILE),
          "how long an expectation must stay true");
  static final Key<Located<Boolean>> MAY_FAIL =
      new Key<>(
          "may_fail",
          ValueType.located(ValueType.bool()),
          "whether traffic, a job, I/O or pings may fail without failing the run");

  private static final List<Key<Step>> STEPS =
      Stream.of(
              CableSteps.ALL,
              PowerSteps.ALL,
              MadSteps.ALL,
              RegisterSteps.ALL,
              ManagerSteps.ALL,
              IpSteps.ALL,
              List.of(StartTraffic.KEY, StartJob.KEY),
              SrpSteps.ALL,
              List.of(ExpectStep.KEY))
          .flatMap(List::stream)
          .toList();

  public static final Keys KEYS =
      Keys.of("a step", AT, AFTER, DELAY, FOR, WITHIN, THROUGHOUT, MAY_FAIL)
          .extend("a step", STEPS.toArray(Key<?>[]::new));

  public static final Key<List<Values>> KEY =
      new Key<>(
          NAME,
          ValueType.listOf(ValueType.mapping(KEYS)),
          "timed faults, traffic and expectations");

  /** The keys of a step that say when or how, and not what. */
  public static final Set<String> TIMING =
      Set.of(
          AT.name(),
          AFTER.name(),
          DELAY.name(),
          FOR.name(),
          WITHIN.name(),
          THROUGHOUT.name(),
          MAY_FAIL.name());

  private ScenarioSection() {}

  /** Reads a file's whole section. */
  public static List<TimedStep> readSection(Tree section) {
    return read(
        new Tree.Sequence(
            FuzzReplay.upgrade(ValueType.listOf(ValueType.tree()).read(section)),
            section.location()));
  }

  /** Reads a list of steps, or one alone. */
  public static List<TimedStep> read(Tree steps) {
    List<TimedStep> entries = new ArrayList<>();
    long atNs = 0;
    Optional<After> after = Optional.empty();
    for (Values values : KEY.type().read(steps)) {
      checkTime(values);
      if (values.has(AT) || values.has(AFTER)) {
        atNs = values.get(AT).or(() -> values.get(DELAY).map(Duration::toNanos)).orElse(0L);
        after = values.get(AFTER).map(names -> new After(names, values.location(AFTER)));
      }
      entries.add(
          new TimedStep(
              step(values),
              new ScenarioPlan.When(
                  atNs,
                  after,
                  values.get(FOR),
                  values.get(WITHIN),
                  values.get(THROUGHOUT),
                  values.get(MAY_FAIL)),
              values.location()));
    }
    return entries;
  }

  private static void checkTime(Values values) {
    if (values.has(AT) && values.has(AFTER)) {
      throw new InputException(
          values.location(AFTER),
          "a step takes 'at' or 'after', not both; to wait longer than 'after' says, add 'delay'");
    }
    if (values.has(DELAY) && !values.has(AFTER)) {
      throw new InputException(
          values.location(DELAY), "'delay' needs 'after'; a time of its own is 'at'");
    }
  }

  private static Step step(Values values) {
    List<Key<Step>> given = STEPS.stream().filter(values::has).toList();
    if (given.isEmpty()) {
      throw new InputException(
          values.location(),
          "this step does nothing; give one of "
              + STEPS.stream().map(Key::name).collect(Collectors.joining(", ")));
    }
    if (given.size() > 1) {
      throw new InputException(
          values.location(given.get(1)),
          given.get(0).name() + " and " + given.get(1).name() + " must be separate steps");
    }
    return values.require(given.get(0));
  }
}
