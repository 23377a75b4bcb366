package dev.weft.session.scenario.storage;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.Measure;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.simulator.figures.Distribution;
import dev.weft.simulator.workload.io.IoFigures;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** How an I/O load has fared so far. */
final class IoCheck {
  private static final Measure<IoFigures> CORRUPT =
      Measure.count("corrupt", "how many of those differed", IoFigures::corrupt);
  private static final Measure<IoFigures> FAILED =
      Measure.count("failed", "how many have failed", IoFigures::failed)
          .once(figures -> figures.ios() + figures.failed() > 0);

  private static final List<Measure<IoFigures>> MEASURES =
      List.of(
          Measure.count("ios", "how many reads and writes have succeeded", IoFigures::ios),
          FAILED,
          Measure.count(
                  "verified",
                  "how many reads were compared with what had been written",
                  IoFigures::verified)
              .once(figures -> figures.ios() > 0 || figures.hasEnded()),
          CORRUPT,
          Measure.<IoFigures>count(
                  "pauses",
                  "how often a stream has stood still",
                  figures -> figures.pauses().size() + figures.unlistedPauses())
              .once(IoCheck::hasRun),
          Measure.count("iops", "how many succeeded in a second", IoFigures::iops)
              .once(IoCheck::hasRun),
          Measure.<IoFigures>rate(
                  "throughput", "their data", figures -> Math.round(figures.gbps() * 1e6))
              .once(IoCheck::hasRun),
          latency("latency_p50", "the median time that one took", Distribution.Summary::p50),
          latency("latency_p99", "its 99th percentile", Distribution.Summary::p99),
          latency("latency_max", "its largest", Distribution.Summary::max));

  private static final Key<Located<String>> IO =
      new Key<>("io", PortSelector.ONE, "the name of an I/O load");
  private static final Key<Boolean> COMPLETED =
      new Key<>(
          "completed",
          ValueType.bool(),
          "whether it has ended with no failure and no corrupt read");
  static final CheckKind KIND =
      new CheckKind(
          Measure.addKeys(Keys.of("an expectation of I/O", IO, COMPLETED), MEASURES), IoCheck::of);

  private IoCheck() {}

  private static Measure<IoFigures> latency(
      String name, String help, ToLongFunction<Distribution.Summary> part) {
    return Measure.<IoFigures>time(name, help, figures -> part.applyAsLong(figures.latencyNs()))
        .once(figures -> figures.ios() > 0);
  }

  private static boolean hasRun(IoFigures figures) {
    return figures.durationNs() > 0;
  }

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Located<String> name = values.require(IO);
    boolean allowsCorruption = CORRUPT.bound(values).filter(bound -> !bound.admits(0)).isPresent();
    plan.activities()
        .judge(StartIo.NOUN, name, allowsCorruption ? Optional.empty() : FAILED.bound(values));
    return ExpectationCheck.of(
        "I/O " + name.value() + " has " + KIND.demands(values),
        testbed ->
            testbed
                .io()
                .figures(name.value())
                .map(figures -> judge(figures, values))
                .orElse(ExpectationCheck.Finding.NOT_STARTED));
  }

  private static ExpectationCheck.Finding judge(IoFigures figures, Values values) {
    if (figures.ios() + figures.failed() == 0 && !figures.hasEnded()) {
      boolean couldHold =
          !values.get(COMPLETED).orElse(false)
              && MEASURES.stream().allMatch(measure -> measure.admits(values, 0));
      return new ExpectationCheck.Finding(
          couldHold, "it has done nothing yet", ExpectationCheck.Basis.NOTHING);
    }
    List<String> faults = new ArrayList<>();
    if (values.get(COMPLETED).orElse(figures.isCompleted()) != figures.isCompleted()) {
      faults.add(
          figures.isCompleted()
              ? "it has completed"
              : figures.failure().orElse("it is still running"));
    }
    MEASURES.forEach(measure -> measure.fault(figures, values).ifPresent(faults::add));
    if (faults.isEmpty() && values.has(CORRUPT.key()) && figures.verified() == 0) {
      return new ExpectationCheck.Finding(
          true, "no read has been verified", ExpectationCheck.Basis.NOTHING);
    }
    // A bound that admits 0 is an upper limit, which a running load may still exceed.
    boolean isOpen =
        !figures.hasEnded()
            && MEASURES.stream()
                .anyMatch(measure -> values.has(measure.key()) && measure.admits(values, 0));
    return faults.isEmpty() && isOpen
        ? new ExpectationCheck.Finding(true, "so it is", ExpectationCheck.Basis.SO_FAR)
        : ExpectationCheck.Finding.ofAll(faults);
  }
}
