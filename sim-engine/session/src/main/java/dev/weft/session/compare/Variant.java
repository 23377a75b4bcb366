package dev.weft.session.compare;

import static java.util.Objects.requireNonNull;

import dev.weft.api.result.CompareResult;
import dev.weft.api.result.JobResult;
import dev.weft.api.result.TrafficResult;
import dev.weft.management.routing.RoutingEngine;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.question.RunQuestion;
import dev.weft.session.result.RunResult;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.study.Fingerprint;
import dev.weft.topology.NodeKind;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.file.YamlWriter;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.FileNames;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One design, checked and ready to run.
 *
 * @param design has no runs yet
 * @param label what messages call it
 */
record Variant(
    CompareResult.Design design, String label, FabricSpec spec, MeasuredScenario scenario) {
  private static final long BASE_BYTES = 32 << 20;
  private static final long CABLE_BYTES = 64 << 10;
  private static final long ROUTE_BYTES = 8;
  private static final long FLOW_BYTES = 2 << 10;

  /**
   * The file's expectations are not judged, since other designs are meant to give other figures.
   */
  CompareResult.Run run(long seed, int threads, boolean isFast, SessionObserver observer) {
    RunResult result;
    try (SimulatedSession session =
        SimulatedSession.boot(
            spec, new SimulationSettings(seed, threads).withFast(isFast), observer)) {
      result = session.ask(new RunQuestion());
    }
    result.routingWarnings().forEach(observer.warn());
    String name = scenario.name();
    boolean isJob = scenario.noun().equals(MeasuredScenario.JOB);
    CompareResult.Run run =
        (isJob
                ? Stream.ofNullable(result.jobs())
                    .flatMap(List::stream)
                    .filter(job -> job.name().equals(name))
                    .map(job -> ofJob(seed, job))
                : Stream.ofNullable(result.traffic())
                    .flatMap(all -> requireNonNull(all.steps()).stream())
                    .filter(step -> step.name().equals(name))
                    .map(step -> ofTraffic(seed, step)))
            .findFirst()
            .orElse(failed(seed, "it never started"));
    // A rival that failed has left the fabric emptier than the file means it to be.
    return Stream.ofNullable(result.failedSteps())
        .flatMap(List::stream)
        .filter(step -> run.failure().isEmpty())
        .findFirst()
        .map(
            step ->
                failed(
                    seed, step.kind() + " " + Quotes.of(step.name()) + " failed: " + step.cause()))
        .orElse(run);
  }

  /**
   * More than the heap that one run takes. An allreduce on 2,048 cables takes 40 MB, and an
   * all-to-all of 256 adapters 140 MB.
   */
  long heapBytes() {
    long adapters = spec.topology().count(NodeKind.CA);
    return BASE_BYTES
        + CABLE_BYTES * design.cables()
        + ROUTE_BYTES * design.switches() * adapters
        + (hasAllToAll(scenario.section()) ? FLOW_BYTES * adapters * adapters : 0);
  }

  void addTo(Fingerprint study) throws IOException {
    StringWriter file = new StringWriter();
    YamlWriter.write(spec.file(), file);
    study
        .add(label)
        .add(scenario.index())
        .add(file)
        .add(spec.overrides().routing().map(RoutingEngine::name));
    for (Located<String> name :
        FileNames.in(scenario.section(), ScenarioSection.KEY.type().shape())) {
      study.addBytes(Files.readAllBytes(TextFile.pathOf(name)));
    }
  }

  private CompareResult.Run ofJob(long seed, JobResult job) {
    if (!job.completed()) {
      return failed(seed, job.failure().orElse("the job did not complete"));
    }
    return new CompareResult.Run(
        seed,
        Optional.empty(),
        scenario.kind().equals(CompareResult.TRAINING)
            ? List.of(new CompareResult.Figures(null, job.iterationNs(), null, null, null))
            : job.results().stream()
                .map(
                    row ->
                        new CompareResult.Figures(
                            row.bytes(), row.timeNs(), row.busbw(), null, null))
                .toList());
  }

  private static CompareResult.Run ofTraffic(long seed, TrafficResult step) {
    if (step.flowsCompleted() < step.flows()) {
      return failed(
          seed,
          "%s of %s did not complete%s"
              .formatted(
                  Words.number(step.flows() - step.flowsCompleted()),
                  Words.count(step.flows(), "flow"),
                  step.failures().stream().findFirst().map(cause -> ": " + cause).orElse("")));
    }
    return new CompareResult.Run(
        seed,
        Optional.empty(),
        List.of(
            new CompareResult.Figures(
                null, step.durationNs(), null, step.throughputGbps(), step.flowGbps().min())));
  }

  private static CompareResult.Run failed(long seed, String cause) {
    return new CompareResult.Run(seed, Optional.of(cause), List.of());
  }

  private static boolean hasAllToAll(Tree tree) {
    if (tree instanceof Tree.Mapping mapping) {
      return mapping.entries().stream().map(Tree.Entry::value).anyMatch(Variant::hasAllToAll);
    }
    return tree instanceof Tree.Sequence list
        ? list.items().stream().anyMatch(Variant::hasAllToAll)
        : ((Tree.Scalar) tree).text().equalsIgnoreCase("all-to-all");
  }
}
