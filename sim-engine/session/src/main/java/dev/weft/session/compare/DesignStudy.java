package dev.weft.session.compare;

import dev.weft.api.result.CompareResult;
import dev.weft.api.result.StudyShare;
import dev.weft.management.event.Progress;
import dev.weft.session.SessionObserver;
import dev.weft.session.spec.SpecReader;
import dev.weft.session.study.Fingerprint;
import dev.weft.session.study.ShareRequest;
import dev.weft.simulator.workload.traffic.Traffic;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs one job or traffic step on each variant of some fabrics, once for each seed. */
public final class DesignStudy {
  static final String COMMAND = "compare";
  private static final String STAGE = "Comparing ";
  static final int MAX_DESIGNS = 256;
  static final int MAX_SEEDS = 1000;

  /** Progress counts in hundredths of a run, since a study may be a few long ones. */
  private static final int TICKS = 100;

  private final List<Variant> variants = new ArrayList<>();
  private final List<String> varied;
  private final long firstSeed;
  private final int seeds;
  private final boolean isFast;

  /** Reads and checks every variant. Nothing runs yet. */
  public DesignStudy(
      SpecReader reader,
      List<Path> fabrics,
      Measured measured,
      List<Variation> variations,
      long firstSeed,
      int seeds,
      boolean isFast) {
    this.isFast = isFast;
    checkSize(fabrics.size(), variations, firstSeed, seeds);
    this.firstSeed = firstSeed;
    this.seeds = seeds;
    varied = variations.stream().map(Variation::key).toList();
    List<VariedFabric> files =
        fabrics.stream().map(path -> new VariedFabric(reader, path)).toList();
    boolean areNamesDistinct =
        files.stream().map(VariedFabric::name).distinct().count() == files.size();
    for (VariedFabric file : files) {
      variants.addAll(
          file.variants(
              areNamesDistinct ? file.name() : file.source().toString(), measured, variations));
    }
    for (Variant variant : variants) {
      if (!variant.scenario().kind().equals(kind())) {
        throw Location.of(variant.label())
            .error(
                "its %s step cannot be compared with the %s step of %s",
                variant.scenario().kind(), kind(), variants.get(0).label());
      }
    }
  }

  /** The result does not depend on {@code threads}. */
  public CompareResult run(
      Optional<ShareRequest> share, int threads, Progress progress, Consumer<String> warn)
      throws IOException {
    StudyShare mark = share.isPresent() ? share.get().mark(COMMAND, fingerprint()) : null;
    int[] indexes = ShareRequest.indexes(share, variants.size() * seeds).toArray();
    List<Outcome> outcomes = runAll(indexes, threads, progress);
    List<List<CompareResult.Run>> runs =
        variants.stream().<List<CompareResult.Run>>map(variant -> new ArrayList<>()).toList();
    Set<String> warnings = new LinkedHashSet<>();
    for (int i = 0; i < indexes.length; i++) {
      String label = variants.get(indexes[i] / seeds).label();
      runs.get(indexes[i] / seeds).add(outcomes.get(i).run);
      outcomes.get(i).warnings.forEach(warning -> warnings.add(label + ": " + warning));
    }
    warnings.forEach(warn);
    List<CompareResult.Design> designs =
        IntStream.range(0, variants.size())
            .mapToObj(i -> variants.get(i).design().with(List.copyOf(runs.get(i))))
            .toList();
    return new CompareResult(
        kind(),
        varied,
        firstSeed,
        seeds,
        isFast ? true : null,
        CompareRows.of(designs),
        designs,
        mark);
  }

  /** Whether a stage of progress is that of one run's traffic, or of a study's runs. */
  public static boolean simulatesTraffic(String stage) {
    return stage.equals(Traffic.STAGE) || stage.startsWith(STAGE);
  }

  /** How many runs go side by side. The others' cores then help those. */
  static int sideBySide(int runs, int threads, long heapBytes, long bytesOfRun) {
    return (int) Math.max(1, Math.min(Math.min(runs, threads), heapBytes / bytesOfRun));
  }

  private record Outcome(CompareResult.Run run, List<String> warnings) {}

  private List<Outcome> runAll(int[] indexes, int threads, Progress progress) {
    int atOnce =
        sideBySide(
            indexes.length,
            threads,
            Runtime.getRuntime().maxMemory(),
            variants.stream().mapToLong(Variant::heapBytes).max().orElseThrow());
    String stage = STAGE + Words.count(indexes.length, "run");
    AtomicInteger ticks = new AtomicInteger();
    IntConsumer advance =
        more -> progress.report(stage, ticks.addAndGet(more) / indexes.length, TICKS);
    // A ForkJoinPool would begin further runs while one waits for its workers.
    ExecutorService pool = Executors.newFixedThreadPool(atOnce);
    try {
      return IntStream.of(indexes)
          .mapToObj(
              index ->
                  CompletableFuture.supplyAsync(
                      () -> runOne(index, threads / atOnce, advance), pool))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      pool.shutdownNow();
    }
  }

  private Outcome runOne(int index, int threads, IntConsumer advance) {
    List<String> warnings = new ArrayList<>();
    AtomicInteger shown = new AtomicInteger();
    IntConsumer reach =
        ticks -> advance.accept(Math.max(0, ticks - shown.getAndAccumulate(ticks, Math::max)));
    Progress ofRun =
        (stage, done, total) ->
            reach.accept(
                stage.equals(Traffic.STAGE) && total > 0 ? (int) ((TICKS - 1L) * done / total) : 0);
    CompareResult.Run run =
        variants
            .get(index / seeds)
            .run(
                firstSeed + index % seeds,
                threads,
                isFast,
                SessionObserver.withHistory(warnings::add, ofRun));
    reach.accept(TICKS);
    return new Outcome(run, warnings);
  }

  private String kind() {
    return variants.get(0).scenario().kind();
  }

  private Fingerprint fingerprint() throws IOException {
    Fingerprint study = new Fingerprint().add(firstSeed).add(seeds).add(isFast);
    for (Variant variant : variants) {
      variant.addTo(study);
    }
    return study;
  }

  private static void checkSize(
      int fabrics, List<Variation> variations, long firstSeed, int seeds) {
    if (seeds < 1 || seeds > MAX_SEEDS) {
      throw Location.of("--seeds").error("expected a number from 1 to " + Words.number(MAX_SEEDS));
    }
    if (firstSeed < 0 || firstSeed > Long.MAX_VALUE - seeds) {
      throw Location.of("--seed").error("expected a number from 0 to " + (Long.MAX_VALUE - seeds));
    }
    double designs =
        variations.stream()
            .mapToDouble(variation -> variation.values().size())
            .reduce(fabrics, (one, other) -> one * other);
    if (designs < 1 || designs > MAX_DESIGNS) {
      throw Location.of(variations.isEmpty() ? "FABRIC" : "--vary")
          .error(
              "a study has from 1 to %d designs, and this would have %s",
              MAX_DESIGNS, Words.number((long) designs));
    }
  }
}
