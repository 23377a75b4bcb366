package dev.weft.sim.script;

import dev.weft.sim.scenario.Amounts;
import dev.weft.sim.scenario.Cue;
import dev.weft.sim.scenario.Plan;
import dev.weft.sim.scenario.Step;
import dev.weft.sim.script.fault.FaultSteps;
import dev.weft.sim.script.ip.IpSteps;
import dev.weft.sim.script.storage.SrpSteps;
import dev.weft.sim.script.traffic.TrafficSteps;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code scenario} section of a fabric file: a list of steps, each with its time. */
public final class Script {
  public static final String NAME = "scenario";

  private static final int MAX_CUES = 1_000_000;

  private static final Key<Long> AT =
      new Key<>(
          "at",
          ValueType.scalar(
              "a time after the first sweep, such as 1s, or boot",
              (text, location) ->
                  text.equalsIgnoreCase("boot")
                      ? Cue.BOOT
                      : Amounts.TIME.read(new Tree.Scalar(text, location)).toNanos()),
          "when; the default is the time of the step before");
  private static final Key<Located<Duration>> FOR =
      new Key<>("for", ValueType.located(Amounts.WHILE), "how long until the step is undone");
  private static final Key<Located<Duration>> WITHIN =
      new Key<>(
          "within",
          ValueType.located(Amounts.WHILE),
          "how long an expectation may take to come true");

  private static final Key<Located<Duration>> THROUGHOUT =
      new Key<>(
          "throughout", ValueType.located(Amounts.WHILE), "how long an expectation must stay true");
  static final Key<Located<Boolean>> MAY_FAIL =
      new Key<>(
          "may_fail",
          ValueType.located(ValueType.bool()),
          "whether traffic, I/O or pings may fail without failing the run");

  private static final List<Key<Step>> STEPS =
      Stream.of(FaultSteps.ALL, IpSteps.ALL, TrafficSteps.ALL, SrpSteps.ALL, List.of(Expect.KEY))
          .flatMap(List::stream)
          .toList();

  public static final Keys KEYS =
      Keys.of("a step", AT, FOR, WITHIN, THROUGHOUT, MAY_FAIL)
          .extend("a step", STEPS.toArray(Key<?>[]::new));

  public static final Key<List<Values>> KEY =
      new Key<>(
          NAME,
          ValueType.listOf(ValueType.mapping(KEYS)),
          "timed faults, traffic and expectations");

  /** The keys of a step that say when or how, and not what. */
  public static final Set<String> TIMING =
      Set.of(AT.name(), FOR.name(), WITHIN.name(), THROUGHOUT.name(), MAY_FAIL.name());

  private record Entry(Step step, Plan.When timing, Location location) {}

  private Script() {}

  /** Reads a list of steps, or one alone, and adds them to a plan in order of time. */
  public static List<Cue> read(Tree section, Plan plan) {
    List<Entry> entries = new ArrayList<>();
    long atNs = 0;
    for (Values values : KEY.type().read(section)) {
      atNs = values.get(AT).orElse(atNs);
      entries.add(
          new Entry(
              step(values),
              new Plan.When(
                  atNs,
                  values.get(FOR),
                  values.get(WITHIN),
                  values.get(THROUGHOUT),
                  values.get(MAY_FAIL)),
              values.location()));
    }
    entries.sort(Comparator.comparingLong(entry -> entry.timing.atNs()));
    List<Cue> cues = new ArrayList<>();
    for (Entry entry : entries) {
      cues.addAll(plan.add(entry.step, entry.timing));
      if (cues.size() > MAX_CUES) {
        throw new InputException(
            entry.location, "the scenario has more than the limit of 1,000,000 events");
      }
    }
    return cues;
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
