package dev.weft.session.compare;

import dev.weft.api.result.CompareResult;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works a study's table out from its runs. The sums are exact, so a merge gives the same digits.
 */
final class CompareRows {
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  private CompareRows() {}

  static List<CompareResult.Row> of(List<CompareResult.Design> designs) {
    List<List<CompareResult.Figures>> first = bySize(designs.get(0));
    List<CompareResult.Row> rows = new ArrayList<>();
    for (CompareResult.Design design : designs) {
      List<List<CompareResult.Figures>> sizes = bySize(design);
      if (sizes.isEmpty() && !design.runs().isEmpty()) {
        rows.add(row(design, List.of(), List.of()));
      }
      for (List<CompareResult.Figures> size : sizes) {
        boolean isSweep = sizes.size() > 1 || first.size() > 1;
        rows.add(
            row(
                design,
                size,
                first.stream()
                    .filter(
                        other ->
                            !isSweep || Objects.equals(other.get(0).bytes(), size.get(0).bytes()))
                    .findFirst()
                    .orElse(List.of())));
      }
    }
    return List.copyOf(rows);
  }

  /** For each size, the figures of each run that completed. */
  private static List<List<CompareResult.Figures>> bySize(CompareResult.Design design) {
    Map<Optional<Long>, List<CompareResult.Figures>> sizes = new LinkedHashMap<>();
    design.runs().stream()
        .flatMap(run -> run.figures().stream())
        .forEach(
            figures ->
                sizes
                    .computeIfAbsent(
                        Optional.ofNullable(figures.bytes()), unseen -> new ArrayList<>())
                    .add(figures));
    return List.copyOf(sizes.values());
  }

  private static CompareResult.Row row(
      CompareResult.Design design,
      List<CompareResult.Figures> own,
      List<CompareResult.Figures> base) {
    List<String> failures =
        design.runs().stream()
            .flatMap(
                run -> run.failure().map(cause -> "seed " + run.seed() + ": " + cause).stream())
            .toList();
    CompareResult.Range result = range(own, CompareRows::result);
    return new CompareResult.Row(
        design.fabric(),
        design.values(),
        design.workload(),
        design.switches(),
        design.cables(),
        design.runs().size() - failures.size(),
        failures.size(),
        failures.stream().findFirst(),
        own.isEmpty() ? null : own.get(0).bytes(),
        range(own, figures -> BigDecimal.valueOf(figures.timeNs())),
        range(own, CompareResult.Figures::busbw),
        range(own, CompareResult.Figures::throughputGbps),
        range(own, CompareResult.Figures::slowestFlowGbps),
        relative(own, base),
        result == null || own.size() < 2
            ? null
            : ratio(result.max().subtract(result.min()).multiply(HUNDRED), result.mean(), 1));
  }

  private static @Nullable BigDecimal relative(
      List<CompareResult.Figures> own, List<CompareResult.Figures> base) {
    CompareResult.Range ours = range(own, CompareRows::result);
    CompareResult.Range theirs = range(base, CompareRows::result);
    if (ours == null || theirs == null) {
      return null;
    }
    boolean isTime = own.get(0).busbw() == null && own.get(0).throughputGbps() == null;
    return isTime ? ratio(theirs.mean(), ours.mean(), 3) : ratio(ours.mean(), theirs.mean(), 3);
  }

  /** The figure by which designs are ranked. */
  private static BigDecimal result(CompareResult.Figures figures) {
    if (figures.busbw() != null) {
      return figures.busbw();
    }
    return figures.throughputGbps() != null
        ? figures.throughputGbps()
        : BigDecimal.valueOf(figures.timeNs());
  }

  private static CompareResult.@Nullable Range range(
      List<CompareResult.Figures> runs,
      Function<CompareResult.Figures, @Nullable BigDecimal> figure) {
    List<BigDecimal> sorted = runs.stream().map(figure).filter(Objects::nonNull).sorted().toList();
    if (sorted.isEmpty()) {
      return null;
    }
    BigDecimal sum = sorted.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    return new CompareResult.Range(
        sum.divide(BigDecimal.valueOf(sorted.size()), RoundingMode.HALF_EVEN),
        sorted.get(0),
        sorted.get(sorted.size() - 1));
  }

  private static @Nullable BigDecimal ratio(BigDecimal part, BigDecimal whole, int decimals) {
    return whole.signum() == 0 ? null : part.divide(whole, decimals, RoundingMode.HALF_EVEN);
  }
}
