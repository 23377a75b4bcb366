package dev.weft.session.scenario.fuzz;

import dev.weft.api.result.StudyShare;
import dev.weft.management.event.Progress;
import dev.weft.management.sm.Secrets;
import dev.weft.session.analysis.export.ExportFormat;
import dev.weft.session.analysis.export.Relocation;
import dev.weft.session.result.FuzzResult;
import dev.weft.session.study.Fingerprint;
import dev.weft.session.study.ShareRequest;
import dev.weft.topology.file.YamlWriter;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** Plays the trials of {@code count} seeds from {@code first} on, side by side. */
public record FuzzCampaign(
    FuzzTarget target, long first, int count, Optional<ShareRequest> share, int threads) {
  public FuzzCampaign {
    if (count < 1 || count > FuzzResult.MAX_SEEDS) {
      throw new InputException(
          Location.of("--seeds"),
          "expected a number from 1 to " + Words.number(FuzzResult.MAX_SEEDS));
    }
    if (first < 0 || first > Long.MAX_VALUE - count) {
      throw new InputException(
          Location.of("--seed"), "expected a number from 0 to " + (Long.MAX_VALUE - count));
    }
  }

  /** The first failure is made small, and written to the file that its seed is given. */
  public FuzzResult run(IOFunction<Long, Path> replayFile, Progress progress, Consumer<String> warn)
      throws IOException {
    long[] seeds = ShareRequest.indexes(share, count).mapToLong(index -> first + index).toArray();
    List<FuzzResult.Failure> failures = play(seeds, progress);
    StringWriter fabric = new StringWriter();
    YamlWriter.write(target.spec().file(), fabric);
    StudyShare mark =
        share
            .map(
                request ->
                    request.mark("fuzz", new Fingerprint().add(fabric).add(first).add(count)))
            .orElse(null);
    String name = target.spec().name();
    if (failures.isEmpty()) {
      return new FuzzResult(name, seeds.length, failures, Optional.empty(), null, null, mark);
    }
    FuzzResult.Failure failure = failures.get(0);
    Shrinker.Shrunken shrunken =
        Shrinker.shrink(
            FuzzTrial.of(target, failure.seed()),
            new FuzzTrial.Breach(failure.invariant(), failure.actual()),
            progress);
    Path file = replayFile.apply(failure.seed());
    OutputFiles.write(
        Map.of(
            file,
            ExportFormat.YAML.of(
                Relocation.of(shrunken.trial().spec().file(), Optional.of(file)), warn)));
    return new FuzzResult(
        name,
        seeds.length,
        failures,
        Optional.of(file.toString()),
        shrunken.trial().faults().stream().map(FuzzCampaign::words).toList(),
        shrunken.breach().kind() + ": " + shrunken.breach().actual(),
        mark);
  }

  /** The failures in the order of their seeds, however many threads there are. */
  private List<FuzzResult.Failure> play(long[] seeds, Progress progress) {
    AtomicInteger started = new AtomicInteger();
    AtomicInteger finished = new AtomicInteger();
    Queue<FuzzResult.Failure> failures = new ConcurrentLinkedQueue<>();
    Runnable worker =
        () -> {
          for (int next = started.getAndIncrement();
              next < seeds.length;
              next = started.getAndIncrement()) {
            long seed = seeds[next];
            FuzzTrial.of(target, seed)
                .play()
                .ifPresent(
                    breach ->
                        failures.add(new FuzzResult.Failure(seed, breach.kind(), breach.actual())));
            progress.report("Fuzzing", finished.incrementAndGet(), seeds.length);
          }
        };
    ForkJoinPool pool = new ForkJoinPool(threads);
    try {
      Stream.generate(() -> pool.submit(worker))
          .limit(threads)
          .toList()
          .forEach(ForkJoinTask::join);
    } finally {
      started.set(seeds.length);
      pool.shutdown();
    }
    return failures.stream().sorted(Comparator.comparingLong(FuzzResult.Failure::seed)).toList();
  }

  /** A step on one line, without its keys. */
  static String words(Tree tree) {
    if (tree instanceof Tree.Mapping mapping) {
      return mapping.entries().stream()
          .map(
              entry ->
                  entry.key() + ": " + (Secrets.isKey(entry) ? "(hidden)" : words(entry.value())))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return tree instanceof Tree.Sequence sequence
        ? sequence.items().stream().map(FuzzCampaign::words).toList().toString()
        : ((Tree.Scalar) tree).text();
  }
}
