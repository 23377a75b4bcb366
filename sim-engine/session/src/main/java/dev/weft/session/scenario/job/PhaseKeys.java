package dev.weft.session.scenario.job;

import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.workload.graph.Algorithm;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.job.Phase;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The keys of a job, or of one of its phases, that say what the ranks do. */
final class PhaseKeys {
  static final Key<Collective> COLLECTIVE =
      new Key<>(
          "collective", StepValues.oneOf(Collective.values()), "the collective that the ranks run");

  private static final long DEFAULT_BYTES = 32 << 20;
  private static final ValueType<Long> BYTES = Sizes.between(1, 1L << 40);

  static final Key<List<Long>> SIZE =
      new Key<>(
          "size",
          ValueType.listOf(
                  ValueType.scalar("a size, or a range such as 1KiB..8GiB", PhaseKeys::sizes))
              .map(ranges -> ranges.stream().flatMap(List::stream).toList()),
          "the bytes of each rank's buffer; a range doubles from its first size to its last");

  private static final Key<Algorithm> ALGORITHM =
      new Key<>(
          "algorithm",
          StepValues.oneOf(Algorithm.values()),
          "the default is whichever should be quickest");
  private static final Key<Integer> GROUP_SIZE =
      new Key<>(
          "group_size",
          ValueType.integer(1, Placement.MOST_RANKS),
          "the ranks in each group; the default is as many as there are");
  private static final Key<Integer> STRIDE =
      new Key<>(
          "stride",
          ValueType.integer(1, Placement.MOST_RANKS),
          "how far apart the ranks of a group are; the default is 1");
  private static final Key<Duration> COMPUTE =
      new Key<>(
          "compute",
          Durations.between(Duration.ZERO, Duration.ofHours(1)),
          "for how long the ranks compute");
  private static final Key<Located<String>> RANKS =
      new Key<>(
          "ranks",
          PortSelector.TYPE,
          "the ranks that compute, such as 17 or 0-7; the default is all");
  private static final Key<Boolean> OVERLAP =
      new Key<>("overlap", ValueType.bool(), "whether it begins together with the phase before it");

  static final Keys OF_COLLECTIVE =
      Keys.of("a collective", COLLECTIVE, SIZE, ALGORITHM, GROUP_SIZE, STRIDE);
  static final Keys OF_PHASE = OF_COLLECTIVE.extend("a phase", COMPUTE, RANKS, OVERLAP);

  private PhaseKeys() {}

  /** One for each size. */
  static List<Phase> collectives(Values values, int ranks) {
    Collective collective = values.require(COLLECTIVE);
    Optional<Algorithm> algorithm = values.get(ALGORITHM);
    if (algorithm.filter(given -> !collective.algorithms().contains(given)).isPresent()) {
      throw values
          .location(ALGORITHM)
          .error(
              "%s has no %s algorithm, only %s",
              collective, algorithm.get(), Words.list(collective.algorithms()));
    }
    int stride = values.get(STRIDE).orElse(1);
    int groupSize = values.get(GROUP_SIZE).orElse(Math.max(1, ranks / stride));
    if (ranks % ((long) groupSize * stride) != 0) {
      throw values
          .location(values.has(GROUP_SIZE) ? GROUP_SIZE : STRIDE)
          .error(
              "%s cannot be cut into groups of %d with a stride of %d",
              Words.count(ranks, "rank"), groupSize, stride);
    }
    if (groupSize < 2) {
      throw values
          .location(values.has(GROUP_SIZE) ? GROUP_SIZE : STRIDE)
          .error("a collective needs groups of at least two ranks");
    }
    List<Long> sizes = values.get(SIZE).orElse(List.of(DEFAULT_BYTES));
    if (sizes.isEmpty()) {
      throw values.location(SIZE).error("'size' lists no size");
    }
    return sizes.stream()
        .<Phase>map(
            bytes ->
                new Phase.Communication(
                    collective,
                    algorithm,
                    bytes,
                    groupSize,
                    stride,
                    values.get(OVERLAP).orElse(false)))
        .toList();
  }

  static Phase phase(Values values, int ranks) {
    if (values.has(COMPUTE) == values.has(COLLECTIVE)) {
      throw values.location().error("a phase needs either 'compute' or 'collective'");
    }
    if (values.has(COMPUTE)) {
      refuse(values, OF_COLLECTIVE.all(), "'compute'");
      IntPredicate computing =
          values.get(RANKS).map(text -> ranksIn(text, ranks)).orElse(rank -> true);
      return new Phase.Computation(
          values.require(COMPUTE).toNanos() * Picos.NANOSECOND,
          computing,
          values.get(OVERLAP).orElse(false));
    }
    refuse(values, List.of(RANKS), "a collective, whose groups 'group_size' and 'stride' give");
    List<Phase> sized = collectives(values, ranks);
    if (sized.size() > 1) {
      throw values.location(SIZE).error("a phase has one size");
    }
    return sized.get(0);
  }

  static void refuseOverlap(Values first) {
    if (first.get(OVERLAP).orElse(false)) {
      throw first.location(OVERLAP).error("the first phase has none before it to overlap");
    }
  }

  static void refuse(Values values, List<Key<?>> keys, String what) {
    keys.stream()
        .filter(values::has)
        .findFirst()
        .ifPresent(
            key -> {
              throw values.location(key).error("'" + key.name() + "' does not go with " + what);
            });
  }

  private static IntPredicate ranksIn(Located<String> text, int ranks) {
    BitSet named = new BitSet();
    for (String number :
        Hostlist.expand("[" + text.value().replaceAll("[\\[\\]\\s]", "") + "]", text.location())) {
      if (!number.matches("\\d{1,7}") || Integer.parseInt(number) >= ranks) {
        throw text.location()
            .error("there is no rank %s; the job's are 0 to %d", number, ranks - 1);
      }
      named.set(Integer.parseInt(number));
    }
    return named::get;
  }

  /** A comma separates sizes only after a unit, so that 1,024KB is not taken for two. */
  private static List<Long> sizes(String text, Location location) {
    return Stream.of(text.split("(?<=\\p{Alpha}),", -1))
        .flatMap(part -> range(part.strip(), location).stream())
        .toList();
  }

  private static List<Long> range(String text, Location location) {
    List<Long> ends =
        Stream.of(text.split("\\.\\.", 2))
            .map(end -> BYTES.read(new Tree.Scalar(end, location)))
            .toList();
    long last = ends.get(ends.size() - 1);
    if (last < ends.get(0)) {
      throw location.error(Quotes.of(text) + " must run from the smaller size to the larger");
    }
    return Stream.concat(
            Stream.iterate(ends.get(0), size -> size < last, size -> 2 * size), Stream.of(last))
        .toList();
  }
}
