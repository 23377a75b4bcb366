package dev.weft.session.scenario.job;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.Measure;
import dev.weft.session.scenario.QuantityBound;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.simulator.workload.job.JobFigures;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** How a job has fared. Its times and bandwidths exist once it has completed. */
public final class JobCheck {
  private static final double KILOBITS_IN_GIGABYTE = 8e6;

  private static final Key<Located<String>> JOB =
      new Key<>(StartJob.NOUN, PortSelector.ONE, "the name of a job");
  private static final Key<Boolean> COMPLETED =
      new Key<>("completed", ValueType.bool(), "whether every rank has ended");
  private static final Key<Long> SIZE =
      new Key<>(
          "size",
          Sizes.between(1, 1L << 40),
          "the size that algbw, busbw and collective_time are of; the default is the largest");
  private static final Key<Integer> SLOW_RANK =
      new Key<>(
          "slow_rank",
          ValueType.integer(0, Placement.MOST_RANKS),
          "the rank that held the others up");

  private static final List<Measure<JobFigures>> OF_JOB =
      List.of(
          Measure.time("time", "the time of the whole job", JobFigures::timeNs),
          Measure.time("iteration_time", "the mean time of an iteration", JobFigures::iterationNs));

  private static final List<Measure<JobFigures.Result>> OF_RESULT =
      List.of(
          Measure.time(
              "collective_time", "the mean time of one collective", JobFigures.Result::timeNs),
          bandwidth("algbw", "its size over its time", JobFigures.Result::algbw),
          bandwidth("busbw", "its bus bandwidth", JobFigures.Result::busbw));

  public static final CheckKind KIND =
      new CheckKind(
          Measure.addKeys(
              Measure.addKeys(
                  Keys.of("an expectation of a job", JOB, COMPLETED, SIZE, SLOW_RANK), OF_JOB),
              OF_RESULT),
          JobCheck::of);

  private JobCheck() {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Located<String> name = values.require(JOB);
    if (values.has(SIZE) && !isAboutResult(values)) {
      throw values.location(SIZE).error("'size' needs algbw, busbw or collective_time");
    }
    plan.activities().judge(StartJob.NOUN, name, Optional.empty());
    return ExpectationCheck.of(
        "job " + name.value() + " has " + KIND.demands(values),
        testbed ->
            testbed
                .jobs()
                .register()
                .latest(name.value())
                .map(job -> judge(job, values))
                .orElse(ExpectationCheck.Finding.NOT_STARTED));
  }

  private static ExpectationCheck.Finding judge(JobFigures job, Values values) {
    boolean needsEnd =
        values.get(COMPLETED).orElse(true)
            || isAboutResult(values)
            || values.has(SLOW_RANK)
            || OF_JOB.stream().anyMatch(measure -> values.has(measure.key()));
    if (!job.isCompleted()) {
      return needsEnd
          ? ExpectationCheck.Finding.ofAll(List.of(job.failure().orElse("it is still running")))
          : new ExpectationCheck.Finding(
              true,
              "so it is",
              job.failure().isPresent()
                  ? ExpectationCheck.Basis.FIRM
                  : ExpectationCheck.Basis.SO_FAR);
    }
    List<String> faults = new ArrayList<>();
    if (!values.get(COMPLETED).orElse(true)) {
      faults.add("it has completed");
    }
    Optional<Integer> slowRank = job.slowRank().map(JobFigures.SlowRank::rank);
    if (values.has(SLOW_RANK) && !values.get(SLOW_RANK).equals(slowRank)) {
      faults.add(slowRank.map(rank -> "slow_rank is " + rank).orElse("no rank stands out"));
    }
    OF_JOB.forEach(measure -> measure.fault(job, values).ifPresent(faults::add));
    if (isAboutResult(values)) {
      faults.addAll(faultsOfResults(job.results(), values));
    }
    return ExpectationCheck.Finding.ofAll(faults);
  }

  /** Every result of the size must meet the bounds. */
  private static List<String> faultsOfResults(List<JobFigures.Result> results, Values values) {
    long bytes =
        values
            .get(SIZE)
            .orElse(results.stream().mapToLong(JobFigures.Result::bytes).max().orElse(0));
    List<JobFigures.Result> meant =
        results.stream().filter(result -> result.bytes() == bytes).toList();
    return meant.isEmpty()
        ? List.of(
            "it ran no collective" + (values.has(SIZE) ? " of " + Words.count(bytes, "byte") : ""))
        : meant.stream()
            .flatMap(
                result ->
                    OF_RESULT.stream().flatMap(measure -> measure.fault(result, values).stream()))
            .toList();
  }

  private static boolean isAboutResult(Values values) {
    return OF_RESULT.stream().anyMatch(measure -> values.has(measure.key()));
  }

  /** It is told in GB/s, as the job's table tells it. */
  private static Measure<JobFigures.Result> bandwidth(
      String name, String help, ToDoubleFunction<JobFigures.Result> gigabytes) {
    return new Measure<>(
        new Key<>(name, QuantityBound.DATA_RATE, help),
        result -> Math.round(KILOBITS_IN_GIGABYTE * gigabytes.applyAsDouble(result)),
        kbps -> String.format(Locale.ROOT, "%.2f GB/s", (double) kbps / KILOBITS_IN_GIGABYTE),
        result -> true);
  }
}
