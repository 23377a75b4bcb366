package dev.weft.session.compare;

import dev.weft.api.result.CompareResult;
import dev.weft.session.study.ShareReports;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Puts a comparison together from the JSON of its shares. */
public final class CompareShares {
  private static final String HELP = "every shard writes it";
  private static final ValueType<Integer> COUNT = ValueType.integer(0, Integer.MAX_VALUE);

  /** With its digits as they were written. */
  private static final ValueType<BigDecimal> DECIMAL =
      ValueType.checked(ShareReports.FIGURE)
          .map(tree -> new BigDecimal(ValueType.text().read(tree)));

  private static final Key<Long> BYTES = new Key<>("bytes", ShareReports.LONG, HELP);
  private static final Key<Long> TIME = new Key<>("time_ns", ShareReports.LONG, HELP);
  private static final Key<BigDecimal> BUSBW = new Key<>("busbw", DECIMAL, HELP);
  private static final Key<BigDecimal> THROUGHPUT = new Key<>("throughput_gbps", DECIMAL, HELP);
  private static final Key<BigDecimal> SLOWEST = new Key<>("slowest_flow_gbps", DECIMAL, HELP);
  private static final Key<List<CompareResult.Figures>> FIGURES =
      list(
          "figures",
          Keys.of("a run's figures", BYTES, TIME, BUSBW, THROUGHPUT, SLOWEST),
          CompareShares::figures);

  private static final Key<Long> SEED = new Key<>("seed", ShareReports.LONG, HELP);
  private static final Key<String> FAILURE = new Key<>("failure", ValueType.text(), HELP);
  private static final Key<List<CompareResult.Run>> RUNS =
      list("runs", Keys.of("a run", SEED, FAILURE, FIGURES), CompareShares::run);

  private static final Key<String> FABRIC = new Key<>("fabric", ValueType.text(), HELP);
  private static final Key<List<Named<String>>> VALUES =
      new Key<>("values", ValueType.named("the varied values", ValueType.text()), HELP);
  private static final Key<String> WORKLOAD = new Key<>("workload", ValueType.text(), HELP);
  private static final Key<Integer> SWITCHES = new Key<>("switches", COUNT, HELP);
  private static final Key<Integer> CABLES = new Key<>("cables", COUNT, HELP);
  private static final Key<List<CompareResult.Design>> DESIGNS =
      list(
          "designs",
          Keys.of("a design", FABRIC, VALUES, WORKLOAD, SWITCHES, CABLES, RUNS),
          CompareShares::design);

  private static final Key<String> KIND =
      new Key<>(
          "kind",
          ValueType.oneOf(
              List.of(CompareResult.COLLECTIVE, CompareResult.TRAINING, CompareResult.TRAFFIC)),
          HELP);
  private static final Key<List<String>> VARIED =
      new Key<>("varied", ValueType.listOf(ValueType.text()), HELP);
  private static final Key<Integer> SEEDS =
      new Key<>("seeds", ValueType.integer(1, DesignStudy.MAX_SEEDS), HELP);
  private static final Key<Boolean> FAST =
      new Key<>("fast", ValueType.bool(), "whether it ran with --fast");
  private static final Key<Tree> ROWS =
      new Key<>("rows", ValueType.tree(), "they are worked out afresh");

  private CompareShares() {}

  public static CompareResult merge(List<Path> files, Consumer<String> warn) throws IOException {
    List<Values> shares =
        ShareReports.read(
            files,
            DesignStudy.COMMAND,
            Keys.of("a report of compare", KIND, VARIED, SEED, SEEDS, FAST, ROWS, DESIGNS),
            warn);
    Values first = shares.get(0);
    for (Values share : shares) {
      if (share.require(DESIGNS).isEmpty() || !withoutRuns(share).equals(withoutRuns(first))) {
        throw share.location().error("this shard does not list the designs of its study");
      }
    }
    List<CompareResult.Design> designs =
        IntStream.range(0, first.require(DESIGNS).size())
            .mapToObj(index -> whole(shares, index))
            .toList();
    return new CompareResult(
        first.require(KIND),
        first.require(VARIED),
        first.require(SEED),
        first.require(SEEDS),
        first.get(FAST).orElse(null),
        CompareRows.of(designs),
        designs,
        null);
  }

  private static CompareResult.Design whole(List<Values> shares, int index) {
    Values first = shares.get(0);
    List<CompareResult.Run> runs =
        shares.stream()
            .flatMap(share -> share.require(DESIGNS).get(index).runs().stream())
            .sorted(Comparator.comparingLong(CompareResult.Run::seed))
            .toList();
    List<Long> seeds =
        IntStream.range(0, first.require(SEEDS)).mapToObj(i -> first.require(SEED) + i).toList();
    if (!runs.stream().map(CompareResult.Run::seed).toList().equals(seeds)) {
      throw Location.of("--merge")
          .error("the shards do not have one run for each seed of design %d", index + 1);
    }
    return first.require(DESIGNS).get(index).with(runs);
  }

  private static List<CompareResult.Design> withoutRuns(Values share) {
    return share.require(DESIGNS).stream().map(design -> design.with(List.of())).toList();
  }

  private static CompareResult.Design design(Values of) {
    Map<String, String> values = new LinkedHashMap<>();
    of.require(VALUES).forEach(value -> values.put(value.name(), value.value()));
    return new CompareResult.Design(
        of.require(FABRIC),
        values,
        of.require(WORKLOAD),
        of.require(SWITCHES),
        of.require(CABLES),
        of.require(RUNS));
  }

  private static CompareResult.Run run(Values of) {
    Optional<String> failure = Optional.of(of.require(FAILURE)).filter(cause -> !cause.isEmpty());
    if (failure.isPresent() != of.require(FIGURES).isEmpty()) {
      throw of.location().error("a run has either a failure or figures");
    }
    return new CompareResult.Run(of.require(SEED), failure, of.require(FIGURES));
  }

  private static CompareResult.Figures figures(Values of) {
    return new CompareResult.Figures(
        of.get(BYTES).orElse(null),
        of.require(TIME),
        of.get(BUSBW).orElse(null),
        of.get(THROUGHPUT).orElse(null),
        of.get(SLOWEST).orElse(null));
  }

  private static <T> Key<List<T>> list(String name, Keys keys, Function<Values, T> reader) {
    return new Key<>(name, ValueType.listOf(ValueType.mapping(keys).map(reader)), HELP);
  }
}
