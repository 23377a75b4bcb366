package dev.weft.session.scenario.traffic;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.Measure;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.workload.traffic.FlowFigures;
import dev.weft.simulator.workload.traffic.LinkUsage;
import dev.weft.simulator.workload.traffic.Traffic;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** How some traffic has fared so far. */
public final class TrafficCheck {
  private static final Key<Located<String>> TRAFFIC =
      new Key<>("traffic", PortSelector.ONE, "the name of a traffic step, or all");
  private static final Key<Boolean> COMPLETED =
      new Key<>("completed", ValueType.bool(), "whether every flow has completed");
  private static final Key<Boolean> DEADLOCK =
      new Key<>("deadlock", ValueType.bool(), "whether there has been a credit deadlock");
  private static final Key<Located<String>> BUSIEST =
      new Key<>("busiest", PortSelector.TYPE, "ports, one of which has sent for longest");
  private static final Key<Located<String>> MOST_STALLED =
      new Key<>("most_stalled", PortSelector.TYPE, "ports, one of which has waited for longest");

  public static final CheckKind KIND =
      new CheckKind(
          Measure.addKeys(
              Keys.of(
                  "an expectation of traffic", TRAFFIC, COMPLETED, DEADLOCK, BUSIEST, MOST_STALLED),
              TrafficMeasures.ALL),
          TrafficCheck::of);

  private TrafficCheck() {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Located<String> name = values.require(TRAFFIC);
    if (!plan.activities().hasAny(StartTraffic.NOUN)) {
      throw new InputException(name.location(), "no traffic has started by then");
    }
    Optional<Comparison> failures =
        TrafficMeasures.FAILED.bound(values).filter(bound -> !values.get(DEADLOCK).orElse(false));
    if (!name.value().equals(Traffic.ALL)) {
      plan.activities().judge(StartTraffic.NOUN, name, failures);
    } else {
      plan.activities().judgeAll(StartTraffic.NOUN, failures);
    }
    List<Function<Testbed, Optional<String>>> ofFabric =
        List.of(
            testbed -> values.get(DEADLOCK).flatMap(wanted -> deadlockFault(testbed, wanted)),
            topFault(values, BUSIEST, LinkUsage.Ranking::busiest, plan),
            topFault(values, MOST_STALLED, LinkUsage.Ranking::mostStalled, plan));
    return ExpectationCheck.of(
        "traffic " + name.value() + " has " + KIND.demands(values),
        testbed -> {
          FlowFigures figures = testbed.traffic().figures(name.value()).orElse(null);
          if (figures == null || figures.flows() == 0) {
            return ExpectationCheck.Finding.NOT_STARTED;
          }
          List<String> faults = new ArrayList<>();
          values
              .get(COMPLETED)
              .flatMap(wanted -> completionFault(figures, wanted))
              .ifPresent(faults::add);
          TrafficMeasures.ALL.forEach(
              measure -> TrafficMeasures.fault(measure, figures, values).ifPresent(faults::add));
          ofFabric.forEach(check -> check.apply(testbed).ifPresent(faults::add));
          if (!faults.isEmpty()) {
            return ExpectationCheck.Finding.ofAll(faults);
          }
          if (!hasChecked(figures, values)) {
            return new ExpectationCheck.Finding(
                true, "none of it has arrived", ExpectationCheck.Basis.NOTHING);
          }
          boolean isOpen = testbed.traffic().isRunning(name.value()) && canBeOverturned(values);
          return new ExpectationCheck.Finding(
              true,
              "so it is",
              isOpen ? ExpectationCheck.Basis.SO_FAR : ExpectationCheck.Basis.FIRM);
        });
  }

  /** All demands are met. Tells whether enough has happened that one of them could have failed. */
  private static boolean hasChecked(FlowFigures figures, Values values) {
    boolean hasTried = figures.failed() > 0 || (figures.started() > 0 && figures.durationNs() > 0);
    boolean isAboutProgress =
        values.has(COMPLETED)
            || values.has(BUSIEST)
            || values.has(MOST_STALLED)
            || TrafficMeasures.PROGRESS.stream().anyMatch(measure -> values.has(measure.key()));
    return figures.packets() > 0
        || (hasTried && isAboutProgress)
        || values.get(DEADLOCK).orElse(false)
        || TrafficMeasures.QUALITY.stream()
            .anyMatch(
                measure ->
                    values.has(measure.key())
                        && (measure.value().applyAsLong(figures) > 0
                            || (figures.failed() > 0 && measure.equals(TrafficMeasures.SLOWEST))));
  }

  /** Whether traffic that goes on could still make the expectation false. */
  private static boolean canBeOverturned(Values values) {
    Predicate<Measure<FlowFigures>> admitsZero = measure -> measure.admits(values, 0);
    return values.has(BUSIEST)
        || values.has(MOST_STALLED)
        || !values.get(DEADLOCK).orElse(true)
        || TrafficMeasures.QUALITY.stream()
            .anyMatch(admitsZero.and(measure -> values.has(measure.key())))
        || (!values.has(DEADLOCK) && TrafficMeasures.ALL.stream().allMatch(admitsZero));
  }

  private static Optional<String> completionFault(FlowFigures figures, boolean wanted) {
    return (figures.completed() == figures.flows()) == wanted
        ? Optional.empty()
        : Optional.of(
            "%s of %s have completed, and %s failed"
                .formatted(
                    figures.completed(), Words.count(figures.flows(), "flow"), figures.failed()));
  }

  private static Optional<String> deadlockFault(Testbed testbed, boolean wanted) {
    List<List<String>> cycles = testbed.traffic().deadlocks();
    if (cycles.isEmpty() != wanted) {
      return Optional.empty();
    }
    return Optional.of(
        wanted
            ? "there has been no deadlock"
            : "these deadlocked: " + String.join(", ", cycles.get(0)));
  }

  private static Function<Testbed, Optional<String>> topFault(
      Values values,
      Key<Located<String>> key,
      Function<LinkUsage.Ranking, List<LinkUsage.Direction>> ranking,
      ScenarioPlan plan) {
    if (!values.has(key)) {
      return testbed -> Optional.empty();
    }
    Set<String> allowed =
        plan.cabledPorts(values.require(key)).stream()
            .map(plan.names()::of)
            .collect(Collectors.toSet());
    String name = values.require(TRAFFIC).value();
    return testbed -> {
      List<LinkUsage.Direction> ranked = ranking.apply(testbed.traffic().links(name).orElseThrow());
      String top = ranked.isEmpty() ? "no port" : ranked.get(0).from();
      return allowed.contains(top) ? Optional.empty() : Optional.of(key.name() + " is " + top);
    };
  }
}
