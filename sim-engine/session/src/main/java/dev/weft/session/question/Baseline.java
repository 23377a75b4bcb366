package dev.weft.session.question;

import dev.weft.api.result.CheckResult;
import dev.weft.session.analysis.check.FindingKind;
import dev.weft.session.analysis.check.Severity;
import dev.weft.topology.Guids;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The findings of an earlier check, which a later one need not report again.
 *
 * @param sampleGuids empty if the earlier check gave none
 */
public record Baseline(
    Location source, String name, List<Long> sampleGuids, List<CheckResult.Finding> findings) {
  private static final int SAMPLE = 16;
  private static final List<String> LEVELS =
      Stream.of(Severity.values()).map(Severity::toString).toList();

  /** Their ports are only an example, and change whenever routes do. */
  private static final Set<String> OF_WHOLE_FABRIC =
      Set.of(FindingKind.CREDIT_LOOP.id(), FindingKind.UNBALANCED_ROUTES.id());

  /** The first in a scrambled order, so that most stay in the sample as nodes come and go. */
  static List<String> sample(Collection<Long> guids) {
    return guids.stream()
        .sorted(Comparator.comparingLong(Baseline::rank))
        .limit(SAMPLE)
        .map(Guids::format)
        .toList();
  }

  /** Keeps only the findings that are new or worse. */
  public CheckResult subtractFrom(CheckResult now) {
    refuseAnotherFabric(now);
    Map<String, List<CheckResult.Finding>> byPlace = new HashMap<>();
    findings.forEach(
        old ->
            places(old)
                .forEach(
                    place -> byPlace.computeIfAbsent(place, unseen -> new ArrayList<>()).add(old)));
    Set<String> placesNow = new HashSet<>();
    List<CheckResult.Finding> fresh = new ArrayList<>();
    for (CheckResult.Finding finding : now.findings()) {
      List<String> places = places(finding);
      placesNow.addAll(places);
      // A finding that is partly repaired may have come apart, so any that holds it will do.
      List<CheckResult.Finding> earlier =
          byPlace.getOrDefault(places.get(0), List.of()).stream()
              .filter(old -> LEVELS.indexOf(old.level()) <= LEVELS.indexOf(finding.level()))
              .filter(old -> Set.copyOf(places(old)).containsAll(places))
              .toList();
      if (earlier.isEmpty()) {
        fresh.add(finding);
      } else if (earlier.stream().noneMatch(old -> risen(old, finding).isEmpty())) {
        String cause =
            finding.cause() + " (" + String.join(", ", risen(earlier.get(0), finding)) + ")";
        fresh.add(
            new CheckResult.Finding(
                finding.id(),
                finding.level(),
                finding.ports(),
                cause,
                finding.remedy(),
                finding.measures()));
      }
    }
    long gone =
        findings.stream()
            .filter(old -> places(old).stream().noneMatch(placesNow::contains))
            .count();
    Map<String, Long> counts = new LinkedHashMap<>();
    fresh.forEach(finding -> counts.merge(finding.id(), 1L, Long::sum));
    return new CheckResult(
        now.name(),
        count(fresh, Severity.ERROR),
        count(fresh, Severity.WARNING),
        counts,
        fresh,
        now.unchecked(),
        now.staticRoutesOnly(),
        now.adaptiveSwitches(),
        now.sampleGuids(),
        now.truncated(),
        new CheckResult.Compared(now.findings().size() - fresh.size(), gone));
  }

  private static List<String> places(CheckResult.Finding finding) {
    return finding.ports().isEmpty() || OF_WHOLE_FABRIC.contains(finding.id())
        ? List.of(finding.id())
        : finding.ports().stream().map(port -> finding.id() + " " + port).distinct().toList();
  }

  private static List<String> risen(CheckResult.Finding old, CheckResult.Finding now) {
    Map<String, Long> before = old.measures();
    Map<String, Long> after = now.measures();
    if (before == null || after == null) {
      // Without figures, only the words tell whether counters have moved.
      boolean hasMoved =
          now.id().equals(FindingKind.ERROR_COUNTERS.id()) && !old.cause().equals(now.cause());
      return hasMoved ? List.of("before, " + old.cause()) : List.of();
    }
    return after.entrySet().stream()
        .filter(measure -> measure.getValue() > before.getOrDefault(measure.getKey(), 0L))
        .map(
            measure ->
                measure.getKey()
                    + (before.containsKey(measure.getKey())
                        ? " was " + before.get(measure.getKey())
                        : " is new"))
        .toList();
  }

  private void refuseAnotherFabric(CheckResult now) {
    List<Long> guids =
        now.sampleGuids().stream()
            .map(guid -> Long.parseUnsignedLong(guid.substring(2), 16))
            .toList();
    // Each sample holds all of its fabric's nodes up to some rank, and says nothing of the rest.
    long limit = Math.min(reach(guids), reach(sampleGuids));
    long comparable =
        Math.min(
            guids.stream().filter(guid -> rank(guid) <= limit).count(),
            sampleGuids.stream().filter(guid -> rank(guid) <= limit).count());
    // A port that is cut off sees only itself, which must be reported rather than refused.
    boolean isSame =
        (sampleGuids.isEmpty() || comparable == 0)
            ? (guids.isEmpty()
                || (name.equals(now.name()) && (sampleGuids.isEmpty() || guids.size() == 1)))
            : 2 * guids.stream().filter(sampleGuids::contains).count() >= comparable;
    if (!isSame) {
      throw source.error(
          "this baseline is of another fabric: it was taken of %s, %s",
          Quotes.of(name),
          sampleGuids.isEmpty()
              ? "not of " + Quotes.of(now.name())
              : "whose nodes are not those of " + Quotes.of(now.name()));
    }
  }

  private static long reach(List<Long> sample) {
    return sample.size() < SAMPLE
        ? Long.MAX_VALUE
        : sample.stream().mapToLong(Baseline::rank).max().orElseThrow();
  }

  private static long rank(long guid) {
    return HashCommon.murmurHash3(guid);
  }

  private static long count(List<CheckResult.Finding> findings, Severity level) {
    return findings.stream().filter(finding -> finding.level().equals(level.toString())).count();
  }
}
